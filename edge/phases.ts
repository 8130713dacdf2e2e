/** What happens to each request: the steps of its check, and of its collection. */
import { get_request } from "resty.core.base";
import { readBodyEarly } from "./check/body";
import { findCookie } from "./check/cookies";
import { cookieHeader, findHeaders, listHeaders, sent, TAG, TAG_HEADER } from "./check/headers";
import { method, pass, readFlags, readTraits, readVariables, session, url, user } from "./check/incoming";
import { SCRIPT_QUERY } from "./check/pages";
import { refuse, sendScript } from "./check/reply";
import { findRow } from "./check/spots";
import { headOf, writeStrings } from "./collect/record";
import type { Visit } from "./collect/visits";
import { newVisit } from "./collect/visits";
import { ROBOTS_PATH } from "./core/gate";
import type { Verdict } from "./core/request";
import { emptyRequest } from "./core/request";
import { counters } from "./platform/health";
import { get_resp_status, is_subrequest, now, req_is_internal } from "./platform/nginx";
import { endsWith, textOf } from "./platform/slice";
import { endTrace, sequence } from "./platform/steps";
import type { Worker } from "./worker";

const DOT = 46;

/** @noSelf */
export interface Phases {
  /** For `server_rewrite_by_lua`. */
  check(): void;
  /** For a later phase, by which the request may have been checked. */
  checkOnce(): void;
  /** For `log_by_lua`. */
  collect(): void;
}

export function createPhases(worker: Worker): Phases {
  const { open: openVisit, find: findVisit } = worker.visits;
  const { finish } = worker.collector;
  const { findPass } = worker.passes;
  const { catchUp } = worker.state;
  // No other request runs between the steps that share these.
  const request = emptyRequest();
  const unchecked = newVisit();
  let visit = unchecked;
  let time = 0;
  let checksEarly = false;

  function open(r: Pointer, opened: Visit): void {
    visit = opened;
    time = now();
    readVariables(r);
    listHeaders(r);
  }

  function isCheckedEarly(r: Pointer): boolean {
    return is_subrequest(r) !== 0 || findVisit(r) !== undefined;
  }

  /** nginx runs this phase again after each internal redirect, and for each subrequest. */
  function openEarly(): boolean {
    const r = get_request();
    checksEarly = true;
    if (req_is_internal(r) !== 0 && isCheckedEarly(r)) return false;
    if (worker.isNew) worker.awaitFirstReading();
    open(r, openVisit(r));
    return true;
  }

  /** A subrequest, as from `auth_request`, has no log phase: its verdict reaches its parent's in the variable. */
  function openLate(): boolean {
    const r = get_request();
    if (ngx.vars.crawlbrake_verdict !== "" || (checksEarly && isCheckedEarly(r))) return false;
    ngx.vars.crawlbrake_verdict = "pass";
    if (worker.isNew) worker.awaitFirstReading();
    open(r, is_subrequest(r) === 0 ? openVisit(r) : newVisit());
    return true;
  }

  function readCookies(): void {
    const cookies = cookieHeader();
    findCookie(cookies, worker.rules.sessionPrefix, session);
    findCookie(cookies, worker.rules.userPrefix, user);
    findPass(cookies, time, pass);
  }

  /** The cookies are read between the two loops, where the traces of their many branches join again. */
  function route(): void {
    findHeaders();
    readCookies();
    const row = findRow();
    const spot = worker.rules.settled.get(row) ?? worker.rules.workOut(row);
    visit.spot = spot;
    visit.awaitsBody = spot.needsBody;
    visit.pending = !spot.ignored && url.length > 0;
  }

  function record(): void {
    writeStrings(visit);
    visit.verdict = "pass";
    const head = headOf(visit);
    head.time = time;
    head.traits = readTraits(get_request());
    head.flags = readFlags();
  }

  /** Most requests end here, with nothing for the gate to look at. */
  function screen(): boolean {
    record();
    if (endsWith(url, SCRIPT_QUERY)) {
      visit.pending = false;
      sendScript();
    }
    catchUp(time);
    return worker.rules.mayAct(visit.spot, time) || visit.awaitsBody || sent(TAG) === 1;
  }

  /** It may wait, for the body or to reply, so it keeps its own hold on the visit. */
  function enforce(): void {
    // A trace that begins at a function may not enter a loop, and the gate has several. One that begins here may.
    endTrace();
    const own = visit;
    const head = headOf(own);
    request.time = time;
    request.method = textOf(method);
    // The gate looks only for robots.txt and for ACME tokens.
    const mayBeOpen =
      url.length > ROBOTS_PATH.length ? url.data[1] === DOT : url.length === ROBOTS_PATH.length;
    request.url = mayBeOpen ? textOf(url) : "";
    request.pass = textOf(pass);
    request.traits = head.traits;
    request.flags = head.flags;
    const ruling = worker.rules.rule(request, own.spot);
    head.flags = request.flags;
    own.verdict = ruling.verdict;
    if (ruling.verdict !== "pass") ngx.vars.crawlbrake_verdict = ruling.verdict;
    if (sent(TAG) === 1) {
      ngx.req.clear_header(TAG_HEADER);
      ngx.req.clear_header(TAG_HEADER.replace("-", "_"));
    }
    if (ruling.verdict === "tag") ngx.req.set_header(TAG_HEADER, ruling.reference);
    else if (ruling.verdict !== "pass") refuse(request, ruling, worker.rules, worker.passes);
    if (own.awaitsBody) readBodyEarly(get_request(), own, worker.readsChunkedBodies);
  }

  /** Collects a request that was checked. Only one that was not needs the steps after this. */
  function close(): boolean {
    const r = get_request();
    if (is_subrequest(r) !== 0) return false;
    const checked = findVisit(r);
    if (checked === undefined) {
      open(r, unchecked);
      return true;
    }
    checked.began = 0;
    if (checked.pending) finish(r, checked);
    return false;
  }

  function finishUnchecked(): void {
    record();
    const verdict = ngx.vars.crawlbrake_verdict ?? "";
    if (verdict !== "") visit.verdict = verdict as Verdict;
    // nginx turns a malformed request away before any phase.
    else if (checksEarly && get_resp_status(get_request()) < 400) counters.unchecked++;
    if (visit.pending) finish(get_request(), visit);
  }

  return {
    check: sequence([openEarly, route, screen, enforce]),
    checkOnce: sequence([openLate, route, screen, enforce]),
    collect: sequence([close, route, finishUnchecked]),
  };
}
