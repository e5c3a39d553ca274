import { existsSync } from 'node:fs';
import { shownPath } from '../../input/paths.ts';
import type { UnusableFileError } from '../../input/unusable.ts';

export function cannotRead(path: string, error: UnusableFileError): string {
  return error.toInputError(path).message;
}

export function noteOnNamed(namedAs: string, error: UnusableFileError): string {
  const path = shownPath(namedAs);
  return existsSync(namedAs) ? cannotRead(path, error) : `Waiting for ${path}, which does not exist yet.`;
}
