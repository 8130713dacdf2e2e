/** What happens to each request: the steps of its check, and of its collection. */
import { get_request } from "resty.core.base";
import { readBodyEarly } from "./check/body";
import { findCookie } from "./check/cookies";
import { cookieHeader, findHeaders, listHeaders, sent, TAG, TAG_HEADER } from "./check/headers";
import { host, method, readFlags, readTraits, readVariables, session, url, user } from "./check/incoming";
import { SCRIPT_QUERY } from "./check/pages";
import { refuse, sendScript } from "./check/reply";
import { headOf, writeStrings } from "./collect/record";
import type { Visit } from "./collect/visits";
import { newVisit } from "./collect/visits";
import { UNROUTED } from "./core/classify";
import { ROBOTS_PATH } from "./core/gate";
import type { Verdict } from "./core/request";
import { emptyRequest } from "./core/request";
import { counters } from "./platform/health";
import { native, now } from "./platform/nginx";
import { endsWith, textOf } from "./platform/slice";
import { endTrace, sequence } from "./platform/steps";
import type { Worker } from "./worker";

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
  // No other request runs between the steps that share these.
  const request = emptyRequest();
  let visit = newVisit();
  const unchecked = newVisit();
  let checksEarly = false;

  function open(r: Pointer, opened: Visit): void {
    visit = opened;
    readVariables(r);
    listHeaders(r);
    request.time = now();
  }

  /** nginx runs this phase again after each internal redirect, and for each subrequest. */
  function openEarly(): boolean {
    const r = get_request();
    checksEarly = true;
    if (native.req_is_internal(r) !== 0 && isCheckedEarly(r)) return false;
    if (worker.isNew) worker.awaitFirstReading();
    open(r, worker.visits.open(r));
    return true;
  }

  function isCheckedEarly(r: Pointer): boolean {
    return native.is_subrequest(r) !== 0 || worker.visits.find(r) !== undefined;
  }

  /** A subrequest, as from `auth_request`, has no log phase: its verdict reaches its parent's in the variable. */
  function openLate(): boolean {
    const r = get_request();
    if (ngx.vars.crawlbrake_verdict !== "" || (checksEarly && isCheckedEarly(r))) return false;
    ngx.vars.crawlbrake_verdict = "pass";
    if (worker.isNew) worker.awaitFirstReading();
    open(r, native.is_subrequest(r) === 0 ? worker.visits.open(r) : newVisit());
    return true;
  }

  function readCookies(): void {
    const cookies = cookieHeader();
    findCookie(cookies, worker.rules.sessionPrefix, session);
    findCookie(cookies, worker.rules.userPrefix, user);
    request.pass = worker.passes.idIn(cookies, request.time);
  }

  function record(): void {
    request.traits = readTraits(get_request());
    request.flags = readFlags();
    writeStrings(visit, request.pass);
    const head = headOf(visit);
    head.time = request.time;
    head.traits = request.traits;
    head.flags = request.flags;
    visit.verdict = "pass";
  }

  function route(): void {
    findHeaders();
    const rules = worker.rules;
    const matches = rules.paths.lookUp(url);
    // The gate looks only for robots.txt and for ACME tokens, which the table leaves to the automaton.
    request.url = matches === undefined || url.length === ROBOTS_PATH.length ? textOf(url) : "";
    request.method = textOf(method);
    if (rules.namesHosts) request.host = textOf(host);
    if (matches === undefined) endTrace();
    const place = rules.placeOf(matches ?? rules.paths.match(request.url), request);
    visit.place = place;
    visit.awaitsBody = place.route !== UNROUTED && rules.policy.routes[place.route].needsBody;
    visit.pending = !place.ignored && url.length > 0;
  }

  function identify(): void {
    record();
    if (endsWith(url, SCRIPT_QUERY)) {
      visit.pending = false;
      sendScript();
    }
    worker.state.catchUp(request.time);
    worker.rules.judge.identify();
  }

  /** It may wait, for the body or to reply, so it keeps its own hold on the visit. */
  function enforce(): void {
    const own = visit;
    const ruling = worker.rules.judge.rule(request, own.place);
    headOf(own).flags = request.flags;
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
    if (native.is_subrequest(r) !== 0) return false;
    const checked = worker.visits.find(r);
    if (checked === undefined) {
      open(r, unchecked);
      return true;
    }
    checked.began = 0;
    if (checked.pending) worker.collector.finish(r, checked);
    return false;
  }

  function finishUnchecked(): void {
    record();
    const verdict = ngx.vars.crawlbrake_verdict ?? "";
    if (verdict !== "") visit.verdict = verdict as Verdict;
    // nginx turns a malformed request away before any phase.
    else if (checksEarly && native.get_resp_status(get_request()) < 400) counters.unchecked++;
    if (visit.pending) worker.collector.finish(get_request(), visit);
  }

  return {
    check: sequence([openEarly, route, readCookies, identify, enforce]),
    checkOnce: sequence([openLate, route, readCookies, identify, enforce]),
    collect: sequence([close, route, readCookies, finishUnchecked]),
  };
}
