import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const folders = (process.env.PATH ?? '').split(delimiter);

/** The browser for tests, the benchmark and screenshots. Undefined when there is none. */
export const CHROMIUM: string | undefined =
  process.env.CHROMIUM_PATH ||
  NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
