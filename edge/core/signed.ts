/** A signed message is a mark, a key's id, 32 hexadecimal digits of HMAC-SHA-256, then the text. */
import { KEY_ID_DIGITS } from "./batch";

export const SIGNATURE_DIGITS = 32;

export interface Signer {
  id: string;
  /** Gives `SIGNATURE_DIGITS` digits. */
  sign(this: void, bytes: string): string;
}

/** `mark` names the format and its version, and keeps a message from being taken for one of another kind. */
export function signMessage(mark: string, text: string, signer: Signer): string {
  return `${mark}${signer.id}${signer.sign(`${mark}${text}`)}${text}`;
}

/** Takes the same time wherever the two differ. */
function isSameSignature(left: string, right: string): boolean {
  let difference = 0;
  for (let index = 0; index < SIGNATURE_DIGITS; index++)
    difference |= left.charCodeAt(index) ^ right.charCodeAt(index);
  return difference === 0;
}

/** The text, if one of `signers` signed it. */
export function verifyMessage(mark: string, message: string, signers: readonly Signer[]): string | undefined {
  const signatureAt = mark.length + KEY_ID_DIGITS;
  const textAt = signatureAt + SIGNATURE_DIGITS;
  if (message.length < textAt || !message.startsWith(mark)) return undefined;
  const id = message.substring(mark.length, signatureAt);
  const text = message.substring(textAt);
  for (const signer of signers) {
    if (signer.id !== id) continue;
    if (isSameSignature(signer.sign(`${mark}${text}`), message.substring(signatureAt, textAt))) return text;
  }
  return undefined;
}
