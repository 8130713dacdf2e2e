import type { Address } from "./address";
import { parseAddress } from "./address";
import type { Classified } from "./classify";
import type { Request } from "./request";
import type { KeyedHash } from "./subject";
import { networkPart, PART_JOINER, partOf } from "./subject";

/** What a subject is made of, without the values. The gate looks up one subject for each shape in use. */
export interface Shape {
  /** Such as `ip`, `network4/24+fingerprint` or `network6/48`. */
  name: string;
  parts: ShapePart[];
  hasAddress: boolean;
  hasPass: boolean;
}

export interface ShapePart {
  name: string;
  kind: string;
  /** For a network of a set length, in one address family. */
  prefix?: { v4: boolean; bits: number };
}

const INLINE_KINDS = ["ip", "network", "session", "user", "fingerprint", "route", "pass", "referer"];

function parsePart(name: string): ShapePart {
  const slash = name.indexOf("/");
  if (slash < 0) return { name, kind: name };
  return {
    name,
    kind: "network",
    prefix: { v4: name.startsWith("network4"), bits: Number(name.substring(slash + 1)) },
  };
}

export function parseShape(name: string): Shape {
  const parts = name.split(PART_JOINER).map((part) => parsePart(part));
  return {
    name,
    parts,
    hasAddress: parts.some((part) => part.kind === "ip" || part.kind === "network"),
    hasPass: parts.some((part) => part.kind === "pass"),
  };
}

/** Bits for what a request has, of the parts that many lack. One that no decision can name may be left out. */
export const HAS_ADDRESS = 1;
export const HAS_SESSION = 2;
export const HAS_USER = 4;
export const HAS_PASS = 8;
export const HAS_NO_REFERER = 16;
const NEEDS: Record<string, number | undefined> = {
  ip: HAS_ADDRESS,
  network: HAS_ADDRESS,
  session: HAS_SESSION,
  user: HAS_USER,
  pass: HAS_PASS,
  referer: HAS_NO_REFERER,
};

/** For each combination of those bits, the shapes in which such a request has a subject. */
export function sortShapes(shapes: Shape[]): Shape[][] {
  const sorted: Shape[][] = [];
  for (let has = 0; has < 2 * HAS_NO_REFERER; has++)
    sorted.push(shapes.filter(({ parts }) => parts.every(({ kind }) => ((NEEDS[kind] ?? 0) & ~has) === 0)));
  return sorted;
}

export function isAddressPart(part: string): boolean {
  return part.startsWith("ip:") || part.startsWith("network:");
}

/** The addresses that a part covers, if it is an address or a network. */
export function rangeIn(part: string): { first: Address; bits: number } | undefined {
  if (!isAddressPart(part)) return undefined;
  const [text, bits] = part.substring(part.indexOf(":") + 1).split("/");
  const first = parseAddress(text);
  return first === undefined ? undefined : { first, bits: Number(bits ?? 32) };
}

/** The name of a subject's shape. A subject with a field in it has none, since the edge reads no fields. */
export function shapeName(subject: string): string | undefined {
  const joiner = subject.indexOf(PART_JOINER);
  if (joiner >= 0) {
    const first = shapeName(subject.substring(0, joiner));
    const rest = shapeName(subject.substring(joiner + 1));
    return first === undefined || rest === undefined ? undefined : `${first}${PART_JOINER}${rest}`;
  }
  const colon = subject.indexOf(":");
  const kind = subject.substring(0, Math.max(colon, 0));
  if (kind !== "network") return INLINE_KINDS.includes(kind) ? kind : undefined;
  const slash = subject.indexOf("/");
  if (slash < 0) return undefined;
  return `network${subject.indexOf(":", colon + 1) < 0 ? 4 : 6}${subject.substring(slash)}`;
}

/** Gives one part of a request's subject, or undefined when it has none. */
export type PartReader = (
  this: void,
  part: ShapePart,
  request: Request,
  classified: Classified,
) => string | undefined;

export function createPartReader(hash: KeyedHash): PartReader {
  return ({ kind, prefix }, request, classified) => {
    if (prefix === undefined) return partOf(kind, request, classified, hash);
    const address = classified.address;
    if (address === undefined || (typeof address === "number") !== prefix.v4) return undefined;
    return networkPart(address, prefix.bits);
  };
}

/** The request's subject of this shape, or undefined when it lacks a part. */
export function subjectOf(
  shape: Shape,
  request: Request,
  classified: Classified,
  read: PartReader,
): string | undefined {
  const parts = shape.parts;
  let subject = read(parts[0], request, classified);
  for (let index = 1; index < parts.length; index++) {
    if (subject === undefined) return undefined;
    const part = read(parts[index], request, classified);
    subject = part === undefined ? undefined : `${subject}${PART_JOINER}${part}`;
  }
  return subject;
}
