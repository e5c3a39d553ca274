import type { Snapshot } from '../model/snapshot.ts';
import { maskInstructions, studyInstructions } from './instructions.ts';
import { Masker } from './masker.ts';
import type { RedactOptions } from './redact.ts';

/** For local answers that are served beside traces, which name `secrets`. */
export function redactServedSnapshot(
  snapshot: Snapshot,
  { redact }: RedactOptions,
  secrets: Iterable<string>,
): Snapshot {
  const masker = new Masker(redact);
  studyInstructions(snapshot, masker);
  for (const secret of secrets) masker.known.addSecret(secret, 'secret');
  return maskInstructions(snapshot, masker);
}
