/** Reads what `by` and `of` name from a request: as keys for the windows, and as text for a decision. */
import type { Address } from "../../edge/core/address";
import { maskAddress } from "../../edge/core/address";
import { NO_USER_AGENT_LOGGED } from "../../edge/core/request";
import type { KeyedHash } from "../../edge/core/subject";
import { cookieValue, DIRECT_PART, fingerprintPart, PART_JOINER, partOf } from "../../edge/core/subject";
import type { Policy } from "../policy/policy";
import { parseCidr } from "../policy/ranges";
import { MOST_VALUES } from "../prepare/fields";
import type { Prepared } from "../prepare/prepared";
import { fieldValues } from "../prepare/prepared";
import { fieldPart } from "../prepare/subjects";
import { joinKeys, textKey } from "./hashing";

/** One kind of part. A request has `count` of it: none, one, or for a field several. */
interface Part {
  count: (prepared: Prepared) => number;
  key: (prepared: Prepared, position: number) => number;
  text: (prepared: Prepared, position: number) => string;
}

/** The keys of a tuple of parts. Fields with equally many values pair up in order; otherwise all combine. */
export class Tuple {
  /** Those that the last `read` found. */
  readonly keys = new Float64Array(MOST_VALUES);
  private readonly counts: number[];
  private isPaired = true;

  constructor(private readonly parts: Part[]) {
    this.counts = parts.map(() => 0);
  }

  /** Fills `keys`, and says how many there are. */
  read(prepared: Prepared): number {
    const { parts, counts } = this;
    let most = 1;
    let product = 1;
    this.isPaired = true;
    for (let index = 0; index < parts.length; index++) {
      const count = (counts[index] = parts[index].count(prepared));
      if (count === 0) return 0;
      if (count > 1 && most > 1 && count !== most) this.isPaired = false;
      most = Math.max(most, count);
      product *= count;
    }
    const size = Math.min(this.isPaired ? most : product, MOST_VALUES);
    for (let which = 0; which < size; which++) {
      let key = parts[0].key(prepared, this.position(which, 0));
      for (let index = 1; index < parts.length; index++)
        key = joinKeys(key, parts[index].key(prepared, this.position(which, index)));
      this.keys[which] = key;
    }
    return size;
  }

  /** The subject that `keys[which]` stands for. */
  text(prepared: Prepared, which: number): string {
    return this.parts
      .map((part, index) => part.text(prepared, this.position(which, index)))
      .join(PART_JOINER);
  }

  private position(which: number, index: number): number {
    if (which === 0) return 0;
    const stride = this.isPaired
      ? 1
      : this.counts.slice(0, index).reduce((product, count) => product * count, 1);
    return Math.floor(which / stride) % this.counts[index];
  }
}

/** Makes tuples and keys. Those of one deployment agree, on every backend and after every restart. */
export class Keys {
  private readonly seed: number;

  constructor(private readonly hash: KeyedHash) {
    this.seed = Number.parseInt(hash("window keys").slice(0, 13), 16);
  }

  ofText(text: string): number {
    return textKey(this.seed, text);
  }

  /** The range that shares an IPv4 address's first `bits`, or twice as many of an IPv6 address. */
  ofRange(address: Address, bits: number): number {
    if (typeof address === "number") return joinKeys(this.seed + bits, address >>> (32 - bits));
    const [first, second, third, fourth] = maskAddress(address, 2 * bits) as number[];
    return joinKeys(joinKeys(this.seed - bits, first * 65536 + second), third * 65536 + fourth);
  }

  /** The key that `subjects(...)` gives for the subject that prints as `subject`. */
  ofSubject(subject: string): number {
    const keys = subject
      .split(PART_JOINER)
      .filter((part) => part !== DIRECT_PART)
      .map((part) => {
        const range = /^(?:ip|network):/.test(part)
          ? parseCidr(part.slice(part.indexOf(":") + 1))
          : undefined;
        if (range === undefined) return this.ofText(part);
        return this.ofRange(range.first, typeof range.first === "number" ? range.bits : range.bits / 2);
      });
    return keys.reduce((left, right) => joinKeys(left, right));
  }

  /** For `by`. Its keys follow from the printed subject, so that lifting a hashed subject can find its window. */
  subjects(policy: Policy, by: string[]): Tuple {
    return new Tuple(
      by.map((name) => {
        const part = this.part(policy, name);
        const isHashedOrNamed = !["ip", "network", "fingerprint"].includes(name);
        return isHashedOrNamed
          ? { ...part, key: (prepared, position) => this.ofText(part.text(prepared, position)) }
          : part;
      }),
    );
  }

  /** For `of`, whose values are never printed, and so need no keyed hash. */
  values(policy: Policy, of: string[]): Tuple {
    return new Tuple(of.map((name) => this.part(policy, name)));
  }

  private part(policy: Policy, name: string): Part {
    const { hash } = this;
    const text = (prepared: Prepared): string => partOf(name, prepared.request, prepared, hash) ?? "";
    const single = (read: (prepared: Prepared) => string): Part => ({
      count: (prepared) => (read(prepared) === "" ? 0 : 1),
      key: (prepared) => this.ofText(read(prepared)),
      text,
    });
    const hasClient = ({ client }: Prepared): number => (client === undefined ? 0 : 1);

    switch (name) {
      case "ip":
        return { count: hasClient, key: ({ client }) => this.ofRange(client!, 32), text };
      case "network":
        return { count: hasClient, key: ({ client }) => this.ofRange(client!, 24), text };
      case "fingerprint":
        return {
          count: ({ request }) => ((request.flags & NO_USER_AGENT_LOGGED) === 0 ? 1 : 0),
          key: (prepared) => this.ofFingerprint(prepared),
          text,
        };
      case "userAgent":
        return {
          count: ({ request }) => (request.userAgent === "" ? 0 : 1),
          key: ({ agent }) => (agent.key ||= this.ofText(agent.userAgent)),
          text,
        };
      case "session":
        return single(({ request }) => cookieValue(request.session));
      case "user":
        return single(({ request }) => cookieValue(request.user));
      case "route":
        return single(({ routeName }) => routeName);
      case "path":
        return single(({ path }) => path);
      case "pass":
      case "url":
      case "referer":
      case "host":
        return single(({ request }) => request[name]);
      default:
        return this.field(policy, name);
    }
  }

  private field(policy: Policy, name: string): Part {
    const index = policy.fields.findIndex((field) => field.name === name);
    return {
      count: (prepared) => fieldValues(prepared, index)?.length ?? 0,
      key: (prepared, position) => this.ofText(fieldValues(prepared, index)![position]),
      text: (prepared, position) =>
        fieldPart(policy.fields[index], fieldValues(prepared, index)![position], this.hash),
    };
  }

  private ofFingerprint({ agent, request }: Prepared): number {
    if (agent.fingerprintKey === 0 || agent.traits !== request.traits) {
      agent.traits = request.traits;
      agent.fingerprintKey = this.ofText(fingerprintPart(request, this.hash));
    }
    return agent.fingerprintKey;
  }
}
