import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
const INTRODUCTION =
  'The files in this folder, and the script in each report, hold code from these packages.';
const NO_FILE = 'The package names its licence, but has no file with the text.';

/** Bundling drops the licence files of what it bundles, so they are gathered into one. */
export function writeLicences(files: Iterable<string>): void {
  const folders = new Set([...files].flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = new Set([...folders].map(noticeOf).sort());
  writeFileSync(
    'dist/THIRD-PARTY-LICENSES.txt',
    `${[INTRODUCTION, ...notices].join(`\n\n${'-'.repeat(80)}\n`)}\n`,
  );
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Manifest;
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .sort()
    .map(read);
  return [`${name} ${version} (${license})`, ...(texts.length > 0 ? texts : [NO_FILE])].join('\n\n');
}

interface Manifest {
  name: string;
  version: string;
  license: string;
}
