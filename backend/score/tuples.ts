/** Reads what `by` and `of` name from a request: as keys for the windows, and as text for a decision. */
import { NO_USER_AGENT_LOGGED } from "../../edge/core/request";
import { cookieValue, fingerprintPart, partOf } from "../../edge/core/subject";
import type { Policy } from "../policy/policy";
import type { Prepared } from "../prepare/prepared";
import { fieldValues } from "../prepare/prepared";
import { fieldPart } from "../prepare/subjects";
import type { Keys } from "./keys";
import type { Part } from "./tuple";
import { Tuple } from "./tuple";

const TEXTS: Record<string, (prepared: Prepared) => string> = {
  session: ({ request }) => cookieValue(request.session),
  user: ({ request }) => cookieValue(request.user),
  pass: ({ request }) => request.pass,
  route: ({ routeName }) => routeName,
  path: ({ path }) => path,
  url: ({ request }) => request.url,
  referer: ({ request }) => request.referer,
  host: ({ request }) => request.host,
};

/** For one user agent. */
const MOST_FINGERPRINTS = 32;

/** Parts whose quick key is also the one that `Keys.ofSubject` gives. */
const KEYED_AS_PRINTED = ["ip", "network", "fingerprint"];

/** The tuples of one policy. */
export class Tuples {
  private readonly made = new Map<string, Tuple>();

  constructor(
    private readonly keys: Keys,
    private readonly policy: Policy,
  ) {}

  /** For `by`. Its keys follow from the printed subject, so that lifting a hashed subject can find its window. */
  subjects(by: string[]): Tuple {
    if (by.every((name) => KEYED_AS_PRINTED.includes(name))) return this.values(by);
    return new Tuple(
      by.map((name) => {
        const part = this.part(name);
        if (KEYED_AS_PRINTED.includes(name)) return part;
        return { ...part, key: (prepared, position) => this.keys.ofText(part.text(prepared, position)) };
      }),
    );
  }

  /** For `of`, whose values are never printed, and so need no keyed hash. */
  values(of: string[]): Tuple {
    const tuple = this.made.get(of.join()) ?? new Tuple(of.map((name) => this.part(name)));
    this.made.set(of.join(), tuple);
    return tuple;
  }

  private part(name: string): Part {
    const { keys } = this;
    const text = (prepared: Prepared): string => partOf(name, prepared.request, prepared, keys.hash) ?? "";
    if (name === "ip" || name === "network") {
      const bits = name === "ip" ? 32 : 24;
      return {
        count: ({ client }) => (client === undefined ? 0 : 1),
        key: ({ client }) => keys.ofRange(client!, bits),
        text,
      };
    }
    if (name === "fingerprint") {
      return {
        count: ({ request }) => ((request.flags & NO_USER_AGENT_LOGGED) === 0 ? 1 : 0),
        key: (prepared) => this.fingerprintKey(prepared),
        text,
      };
    }
    if (name === "userAgent") {
      return {
        count: ({ request }) => (request.userAgent === "" ? 0 : 1),
        key: ({ agent }) => (agent.key ||= keys.ofText(agent.userAgent)),
        text,
      };
    }
    if (!Object.hasOwn(TEXTS, name)) return this.field(name);
    const read = TEXTS[name];
    return {
      count: (prepared) => (read(prepared) === "" ? 0 : 1),
      key: (prepared) => keys.ofText(read(prepared)),
      text,
    };
  }

  private field(name: string): Part {
    const { keys, policy } = this;
    const index = policy.fields.findIndex((field) => field.name === name);
    return {
      count: (prepared) => fieldValues(prepared, index)?.length ?? 0,
      key: (prepared, position) => keys.ofText(fieldValues(prepared, index)![position]),
      text: (prepared, position) =>
        fieldPart(policy.fields[index], fieldValues(prepared, index)![position], keys.hash),
    };
  }

  private fingerprintKey({ agent, request }: Prepared): number {
    const { fingerprintKeys } = agent;
    let key = fingerprintKeys.get(request.traits);
    if (key === undefined) {
      if (fingerprintKeys.size >= MOST_FINGERPRINTS) fingerprintKeys.clear();
      key = this.keys.ofText(fingerprintPart(request, this.keys.hash));
      fingerprintKeys.set(request.traits, key);
    }
    return key;
  }
}
