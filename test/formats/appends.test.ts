import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FORMATS } from '../../src/formats/index.ts';
import { parseJson } from '../../src/input/json.ts';
import { SourceLog } from '../../src/input/source-log.ts';
import { FileRouter } from '../../src/load/file-router.ts';
import { Intake } from '../../src/redact/intake.ts';
import { fixture } from '../support/files.ts';
import { STORIES } from '../support/traces.ts';

type Entry = { path: string; text: string };

function entriesOf(story: string): Entry[] {
  const paths = readdirSync(fixture(story), { recursive: true, encoding: 'utf8' }).sort();
  return paths.flatMap((path) => {
    if (!statSync(join(fixture(story), path)).isFile()) return [];
    const whole = readFileSync(join(fixture(story), path), 'utf8');
    return (parseJson(whole) ? [whole] : whole.split('\n'))
      .filter((text) => parseJson(text))
      .map((text) => ({ path, text }));
  });
}

function reader(entries: Entry[] = []) {
  const intake = new Intake({ includeContent: true });
  const reducers = new Map(FORMATS.map((format) => [format, format.createReducer(intake)]));
  const routers = new Map<string, FileRouter>();
  let line = 0;
  const push = ({ path, text }: Entry) => {
    if (!routers.has(path))
      routers.set(path, new FileRouter(new SourceLog(path, undefined), (format) => reducers.get(format)!));
    routers.get(path)!.value(JSON.parse(text), ++line);
  };
  entries.forEach(push);
  return {
    push,
    finish: () =>
      [...reducers.values()]
        .map((reducer) => reducer.finish())
        .map(({ runs, remarks }) => ({ runs: runs.map(({ withheld, ...run }) => run), remarks })),
  };
}

test.each(STORIES)('%s: a draft after each record equals a first draft, and never changes later', (story) => {
  // Backwards too, so that each record also arrives after those that depend on it.
  for (const entries of [entriesOf(story), entriesOf(story).reverse()]) {
    const growing = reader();
    const drafts = entries.map((entry) => (growing.push(entry), growing.finish()));
    drafts.forEach((draft, index) => expect(draft).toEqual(reader(entries.slice(0, index + 1)).finish()));
  }
});

test.each([
  'context/handbook-completes',
  'governed/hold-approved',
  'agbrowse/stale-cache-healed',
  'claude-code/rounding-fixed',
  'codex/subagent-finds-cause',
  'otlp/release-notes-fails',
])('%s: a step that no record touched is the same object in the next draft', (story) => {
  const { finish } = reader(entriesOf(story));
  const lastStep = () =>
    finish()
      .flatMap(({ runs }) => runs)[0]!
      .steps.at(-1)!;
  expect(lastStep().id).toBeDefined();
  expect(lastStep()).toBe(lastStep());
});
