import { alb } from "./alb";
import { bars } from "./bars";
import { caddy } from "./caddy";
import { cloudFront } from "./cloudfront";
import { collector } from "./collector";
import { combined } from "./combined";
import type { Format } from "./entry";
import { nginxJson } from "./nginx-json";
import { traefik } from "./traefik";

/** Those that are recognised without a flag, in the order in which they are tried. */
export const FORMATS: Format[] = [combined, nginxJson, caddy, traefik, collector, bars, alb, cloudFront];
