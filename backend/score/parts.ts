/** Reads what `by` and `of` name from a request: as keys for the windows, and as text for a decision. */
import type { Address } from "../../edge/core/address";
import { maskAddress } from "../../edge/core/address";
import { NO_USER_AGENT_LOGGED } from "../../edge/core/request";
import type { KeyedHash } from "../../edge/core/subject";
import { cookieValue, DIRECT_PART, fingerprintPart, PART_JOINER, partOf } from "../../edge/core/subject";
import type { Policy } from "../policy/policy";
import { parseCidr } from "../policy/ranges";
import type { Prepared } from "../prepare/prepared";
import { fieldValues } from "../prepare/prepared";
import { fieldPart } from "../prepare/subjects";
import { joinKeys, LastKey, textKey } from "./hashing";
import type { Part } from "./tuple";
import { Tuple } from "./tuple";

/** Makes tuples and keys. Those of one deployment agree, on every backend and after every restart. */
export class Keys {
  private readonly seed: number;
  private readonly memos = new Map<string, LastKey>();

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
    const memo = this.memoFor(name);
    const single = (read: (prepared: Prepared) => string): Part => ({
      count: (prepared) => (read(prepared) === "" ? 0 : 1),
      key: (prepared) => memo.of(read(prepared)),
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

  /** Several rules in a row ask for the key of the same long URL. */
  private memoFor(name: string): LastKey {
    if (!this.memos.has(name)) this.memos.set(name, new LastKey(this.seed));
    return this.memos.get(name)!;
  }

  private ofFingerprint({ agent, request }: Prepared): number {
    if (agent.fingerprintKey === 0 || agent.traits !== request.traits) {
      agent.traits = request.traits;
      agent.fingerprintKey = this.ofText(fingerprintPart(request, this.hash));
    }
    return agent.fingerprintKey;
  }
}
