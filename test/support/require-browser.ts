import { CHROMIUM } from '../../scripts/chromium.ts';

/** Runs once around all tests, so that a skip is the last thing that the reader sees. */
export default function setup() {
  if (CHROMIUM || process.env.FIREFOX_PATH) return;
  const advice = 'Put chromium on PATH, or set CHROMIUM_PATH.';
  if (process.env.CI)
    throw new Error(`No Chromium was found, and CI never skips the browser tests. ${advice}`);
  return () => console.warn(`Skipped the browser tests in test/browser: no Chromium was found. ${advice}`);
}
