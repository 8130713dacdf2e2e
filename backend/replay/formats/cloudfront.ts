import { decodePercent } from "../../../edge/core/percent";
import type { Format } from "./entry";
import { emptyEntry, sent } from "./entry";
import { setIsoTime } from "./times";

const HEADING = "#Fields:";
const STANDARD_FIELDS =
  "date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent) " +
  "cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id x-host-header cs-protocol cs-bytes time-taken " +
  "x-forwarded-for";

function positionsOf(names: string): Map<string, number> {
  return new Map(
    names
      .trim()
      .split(/\s+/)
      .map((name, index) => [name, index]),
  );
}

/** CloudFront escapes the percent signs of what was escaped already. */
function asSent(value: string | undefined): string | undefined {
  return value?.replaceAll("%25", "%");
}

/** CloudFront's standard logs: values between tabs, in the order that a heading gives. */
export const cloudFront: Format = {
  name: "CloudFront",
  parser() {
    let positions = positionsOf(STANDARD_FIELDS);
    return (line) => {
      if (line.startsWith(HEADING)) positions = positionsOf(line.slice(HEADING.length));
      const values = line.split("\t", positions.size);
      if (values.length < Math.min(positions.size, 12)) return undefined;
      const field = (name: string): string | undefined => {
        const value = values[positions.get(name) ?? values.length] as string | undefined;
        return value && sent(value);
      };
      const userAgent = asSent(field("cs(User-Agent)"));
      const cookies = field("cs(Cookie)");

      const entry = emptyEntry();
      setIsoTime(entry, `${field("date")} ${field("time")}`);
      entry.address = field("c-ip") ?? "";
      entry.method = field("cs-method");
      entry.host = field("x-host-header") || field("cs(Host)");
      entry.url = asSent(field("cs-uri-stem"));
      entry.query = asSent(field("cs-uri-query"));
      entry.status = Number(field("sc-status")) || 0;
      entry.bytes = Number(field("sc-bytes")) || 0;
      entry.referer = asSent(field("cs(Referer)"));
      entry.userAgent = userAgent && decodePercent(userAgent, false);
      // A distribution that does not log cookies still has the column.
      entry.cookies = cookies ? asSent(cookies.replace(/;%(?:25)?20/g, "; ")) : undefined;
      entry.forwardedFor = field("x-forwarded-for")?.replaceAll("%20", " ");
      entry.responseType = field("sc-content-type");
      return entry;
    };
  },
};
