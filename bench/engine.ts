/** The backend's own work in this process, from sealed batches to decisions: no Redis, statistics or checkpoints. */
import { Ledger } from "../backend/decisions/ledger";
import type { Keyring } from "../backend/keys/keyring";
import { keyedHash, keysFor } from "../backend/keys/keyring";
import { loadPolicy } from "../backend/policy/load";
import { Preparer } from "../backend/prepare/preparer";
import { Scorer } from "../backend/score/scorer";
import { PREFETCHED } from "../backend/score/windows";
import { slices } from "../backend/store/database";
import { openBatch } from "../backend/wire/batch";

/** Gives a function that scores sealed batches. */
export function createEngine(policyText: string, keyring: Keyring): (batches: Buffer[]) => void {
  const [policy, hash, keys] = [loadPolicy(policyText), keyedHash(keyring), keysFor(keyring, "batch")];
  const preparer = new Preparer(policy, hash);
  const scorer = new Scorer({ policy, hash, ledger: new Ledger(), onDecision: () => {} });
  return (batches) => {
    for (const batch of batches) {
      for (const requests of slices(openBatch(batch, keys)!.requests, PREFETCHED)) {
        const ready = requests.map((request) => preparer.prepare(request)!);
        scorer.prefetch(ready);
        for (const prepared of ready) scorer.score(prepared);
      }
    }
  };
}
