import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isObject, parseJson, type JsonObject } from '../../input/json.ts';

export const TRACE_FOLDER = '.tmp/context-runtime/debug';
export const FILES = {
  events: 'events.jsonl',
  state: 'state.json',
  nextState: '.state.next',
  lock: '.write.lock',
  dropped: '.dropped',
  disabled: '.disabled',
  ignore: '.gitignore',
};

/**
 * The nearest folder with a package.json that is marked as a workspace or holds a trace, so that the
 * packages of one repository share a trace. Without one, the nearest folder with a package.json.
 */
export function findWorkspace(start: string): string | undefined {
  let nearest: string | undefined;
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (existsSync(join(folder, 'package.json'))) {
      const { project, debug } = settingsOf(folder);
      const isMarked = project === true || debug !== undefined;
      if (isMarked || existsSync(join(folder, TRACE_FOLDER, FILES.events))) return folder;
      nearest ??= folder;
    }
    if (dirname(folder) === folder) return nearest;
  }
}

export function isTracingOn(workspace: string): boolean {
  return settingsOf(workspace).debug === true;
}

/** Creates the trace's folder, which ignores itself in git. */
export function prepareFolder(folder: string): void {
  const ignore = join(folder, FILES.ignore);
  if (statSync(ignore, { throwIfNoEntry: false })?.size) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(ignore, '*\n');
}

/** Undefined for a file that is missing, unreadable or not a JSON object. */
export function readJsonObject(path: string): JsonObject | undefined {
  try {
    const value = parseJson(readFileSync(path, 'utf8').trimStart());
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function settingsOf(folder: string): JsonObject {
  const context = readJsonObject(join(folder, 'package.json'))?.context;
  return isObject(context) ? context : {};
}
