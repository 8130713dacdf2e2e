// The policy's contract, written as plainly as can be: keep every request, and work each value out anew.
const stepOf = (time, flow) => Math.floor(time / (flow.window / 10));
const list = (value) => [value].flat();

function matches(where = {}, request) {
  return (
    list(where.kind ?? "page").includes(request.kind) &&
    ["route", "method", "status"].every(
      (key) => where[key] === undefined || list(where[key]).includes(request[key]),
    )
  );
}

function valuesOf(request, part) {
  if (part === "ip") return [request.address];
  if (part === "network") return [request.address.replace(/\d+$/, "0/24")];
  return list(request[part] ?? []).filter((value) => value !== "");
}

function tuplesOf(request, parts) {
  const [first, second = [""]] = list(parts).map((part) => valuesOf(request, part));
  return first.flatMap((left) => second.map((right) => `${left} ${right}`));
}

function gapsOf(requests, group) {
  const newest = new Map();
  return requests.flatMap((request) => {
    const last = newest.get(group(request));
    if (last !== undefined && request.time < last) return [];
    newest.set(group(request), request.time);
    return last === undefined ? [] : [{ time: request.time, gap: request.time - last }];
  });
}

function measure(rule, { history, isRecent, neighbours, priors }) {
  const wanted = history.filter((request) => matches(rule.where, request));
  const recent = wanted.filter(isRecent);
  switch (rule.measure) {
    case "count":
      return rule.network
        ? neighbours.filter((request) => matches(rule.where, request)).length
        : recent.length;
    case "distinct":
      return new Set(recent.flatMap((request) => tuplesOf(request, rule.of))).size;
    case "shortestGap":
      return Math.min(
        ...gapsOf(wanted, () => "")
          .filter(isRecent)
          .map(({ gap }) => gap),
      );
    case "shortGaps":
      return gapsOf(wanted, ({ route }) => route).filter((each) => isRecent(each) && each.gap < rule.under)
        .length;
    case "share": {
      const whole = history.filter(
        (request) => isRecent(request) && (rule.where?.kind || request.kind === "page"),
      );
      return whole.length < rule.atLeast ? NaN : recent.length / whole.length;
    }
    case "surplus":
      return (
        recent.length - history.filter((request) => isRecent(request) && matches(rule.minus, request)).length
      );
    case "priorDecisions":
      return priors;
  }
}

export function naiveDecisions(flows, requests) {
  const decisions = [];
  const histories = new Map();
  requests.forEach((request, position) => {
    for (const flow of flows) {
      for (const value of new Set(valuesOf(request, flow.by))) {
        const subject = `${flow.by}:${value}`;
        const key = `${flow.name} ${subject}`;
        const history = [...(histories.get(key) ?? []), request];
        histories.set(key, history);
        const within = (seen) => {
          const now = Math.max(...seen.map(({ time }) => stepOf(time, flow)));
          return ({ time }) => stepOf(time, flow) > now - 10;
        };
        const wide = (address) => address.split(".", 2).join();
        const network = requests
          .slice(0, position + 1)
          .filter(({ address }) => wide(address) === wide(request.address));
        const earlier = decisions.filter((decision) => decision.subject === subject);
        const own = earlier.filter((decision) => decision.flow === flow.name);
        const facts = {
          history,
          isRecent: within(history),
          neighbours: network.filter(within(network)),
          priors: earlier.filter(({ at }) => at < request.time).length,
        };
        const hits = flow.rules
          .map((rule) => ({ rule, value: measure(rule, facts) }))
          .filter(({ rule, value }) => rule.enabled && (value > rule.above || value < rule.below));
        const score = hits.reduce((sum, { rule }) => sum + rule.score, 0);
        if (score < flow.threshold || own.some(({ until }) => request.time < until)) continue;
        histories.delete(key);
        decisions.push({
          subject,
          flow: flow.name,
          at: request.time,
          until: request.time + flow.for[Math.min(own.length, flow.for.length - 1)],
          score,
          hits: hits.map(({ rule, value }) => [rule.name, value]),
        });
      }
    }
  });
  return decisions;
}
