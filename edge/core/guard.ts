/**
 * The overload guard. Past a load of 1 it sheds assets. Past 1.5 it also sheds whole clients, but each is
 * still watched for one minute in four, so that no load can blind the backend.
 */
const GROUPS = 4;
const TURN = 60_000;
const SAMPLED_FROM = 1.5;

/** 1 at the most connections, or with the buffer half full. */
export function loadOf(connectionShare: number, bufferShare: number): number {
  return Math.max(connectionShare, 2 * bufferShare);
}

export function shedsAssets(load: number): boolean {
  return load > 1;
}

/** `client` is a hash of the client's address. */
export function shedsClient(load: number, client: number, time: number): boolean {
  const watched = Math.max(1, Math.floor((GROUPS * SAMPLED_FROM) / load));
  return (client + Math.floor(time / TURN)) % GROUPS >= watched;
}
