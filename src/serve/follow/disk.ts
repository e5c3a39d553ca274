import { statSync, type Stats } from 'node:fs';
import { realPathOf } from '../../input/find-files.ts';

/** Undefined for what is gone or out of reach, as anything can be from one moment to the next. */
export function lookAt(path: string): { realPath: string; stats: Stats } | undefined {
  try {
    const stats = statSync(path);
    return { stats, realPath: realPathOf(path, stats) };
  } catch {
    return undefined;
  }
}
