import { loadOf, shedsAssets, shedsClient } from "../core/guard";
import { ANSWERED_DOCUMENT, ASSETS_SHED, BODY_UNREADABLE, isRefused } from "../core/request";
import type { EdgeSettings } from "../core/settings";
import { ipPart } from "../core/subject";
import { readBodyLate } from "../check/body";
import { counters } from "../platform/health";
import { activeConnections, native, now, variable } from "../platform/nginx";
import type { Outbox } from "./outbox";
import type { Visit } from "./visits";

/** Scoring is told of shed assets for this long afterwards, as browsers then have them cached. */
const SHED_ECHO = 300_000;

function isDocument(contentType: string): boolean {
  return contentType.includes("html") || contentType.includes("json");
}

/** Hands finished requests to the outbox, unless the overload guard sheds them. */
export class Collector {
  private load = 0;
  private flagsUntil = 0;

  constructor(
    private readonly settings: EdgeSettings,
    private readonly outbox: Outbox,
  ) {}

  measureLoad(): void {
    const { mostConnections, bufferBytes } = this.settings;
    this.load = loadOf(activeConnections() / mostConnections, this.outbox.waitingBytes / bufferBytes);
    if (shedsAssets(this.load)) this.flagsUntil = now() + SHED_ECHO;
  }

  /** Completes a visit with its response. Its time becomes the one that an access log would show. */
  finish(r: Pointer, visit: Visit): void {
    const request = visit.request;
    request.time = now();
    request.status = native.get_resp_status(r);
    request.bytes = tonumber(variable(r, "body_bytes_sent")) ?? 0;
    if (isDocument(variable(r, "sent_http_content_type"))) request.flags |= ANSWERED_DOCUMENT;
    if (visit.awaitsBody && !isRefused(request.verdict)) readBodyLate(r, request);
    visit.awaitsBody = false;
    this.collect(visit);
  }

  collect(visit: Visit): void {
    const request = visit.request;
    visit.pending = false;
    counters[request.verdict]++;
    if (visit.awaitsBody && request.contentType !== "") request.flags |= BODY_UNREADABLE;
    if (request.time < this.flagsUntil) request.flags |= ASSETS_SHED;
    if (shedsAssets(this.load) && this.sheds(visit)) counters.shed++;
    else this.outbox.add(request);
  }

  /** The key keeps a client from working out when it is watched. */
  private sheds({ request, asset, address }: Visit): boolean {
    if (asset && (request.flags & ANSWERED_DOCUMENT) === 0) return true;
    const client = ngx.crc32_short(
      this.settings.keys.batch.hex + (address === undefined ? "" : ipPart(address)),
    );
    return shedsClient(this.load, client, request.time);
  }
}
