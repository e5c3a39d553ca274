import { getSystemErrorMap } from 'node:util';

/** The system's reason alone. Node's own message repeats the absolute path, which is private. */
export function systemReason(error: unknown): string {
  const { errno } = error as NodeJS.ErrnoException;
  if (errno === undefined) throw error;
  return getSystemErrorMap().get(errno)?.[1] ?? `system error ${errno}`;
}
