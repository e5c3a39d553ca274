/* The built library. It renders pages, which the sources cannot, and saves the start of a command for each case. */
import { join } from 'node:path';
import { ROOT } from './files.ts';

export const { readReport, renderReport } = await import(join(ROOT, 'dist', 'index.js'));

export const htmlOf = async (paths, options?) => renderReport(await readReport(paths, options));
