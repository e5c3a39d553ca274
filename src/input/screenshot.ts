import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Image } from '../model/evidence.ts';
import { formatBytes } from '../common/units.ts';
import { LIMITS } from './limits.ts';
import { isInside } from './paths.ts';

const SIGNATURES: [Image['mediaType'], RegExp][] = [
  ['image/png', /^89504e470d0a1a0a/],
  ['image/jpeg', /^ffd8ff/],
  ['image/gif', /^474946383[79]61/],
  ['image/webp', /^52494646.{8}57454250/],
];

type Reading = Pick<Image, 'mediaType' | 'base64'> | { refusal: string };

/** A trace can name any path, so only a real image below the trace's own folder is read. */
export function readScreenshot(path: string, tracePath: string | undefined): Reading {
  if (tracePath === undefined) return { refusal: 'not embedded: standard input has no folder' };
  try {
    const folder = realpathSync(dirname(tracePath));
    const file = realpathSync(resolve(folder, path));
    if (!isInside(folder, file)) return { refusal: "not embedded: it lies outside the trace's folder" };
    const stats = statSync(file);
    if (!stats.isFile()) return { refusal: 'not embedded: it is not a file' };
    if (stats.size > LIMITS.screenshotBytes) {
      return { refusal: `not embedded: it is larger than ${formatBytes(LIMITS.screenshotBytes)}` };
    }
    const bytes = readFileSync(file);
    const mediaType = SIGNATURES.find(([, signature]) => signature.test(bytes.toString('hex', 0, 12)))?.[0];
    if (!mediaType) return { refusal: 'not embedded: it is not a PNG, JPEG, GIF or WebP image' };
    return { mediaType, base64: bytes.toString('base64') };
  } catch {
    return { refusal: 'not embedded: the file was not found or cannot be read' };
  }
}
