import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function find(setting, names) {
  if (process.env[setting]) return process.env[setting];
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const CHROMIUM = find('CHROMIUM_PATH', [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'chrome.exe',
]);

/** Runs once around all tests, so that a skip is the last thing that the reader sees. */
export default function setup() {
  if (CHROMIUM) return;
  const advice = 'Put chromium on PATH, or set CHROMIUM_PATH.';
  if (process.env.CI)
    throw new Error(`No Chromium was found, and CI never skips the browser tests. ${advice}`);
  return () => console.warn(`Skipped the browser tests in test/browser: no Chromium was found. ${advice}`);
}
