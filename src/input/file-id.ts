import { statSync } from 'node:fs';
import { resolve } from 'node:path';

/** Equal for two paths to one file. A path that leads nowhere stands for itself. */
export function fileId(path: string): string {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return resolve(path);
  }
}
