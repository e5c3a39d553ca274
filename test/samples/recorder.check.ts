// Holds the workspace recorder against Context CLI's own schemas, traces and exports. SAMPLES names their folder.
import { Ajv2020 } from 'ajv/dist/2020.js';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { output, run } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { eventsIn, recording, TRACE, tracedWorkspace, traceText } from '../support/workspace.ts';

const SAMPLES = join(process.env.SAMPLES, 'context');
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
/** Context CLI exports these as they were recorded, and we mask them. */
const MASKED = ['argv', 'error', 'tail', 'generated_at'];
const withoutMasked = (replay) =>
  JSON.parse(JSON.stringify(replay, (key, value) => (MASKED.includes(key) ? undefined : value)));

test('what is recorded and exported validates against the published schemas', () => {
  const cwd = tracedWorkspace();
  const workflow = recording(`recorder.invocation(['agent'], () => {
    recorder.evaluated({ status: 'actionable', revision: 'r1', graph: 'g', route: { node: 'build' } });
    recorder.action({ node: 'build' }, (receipt) =>
      recorder.scope({ executor: 'in-process' }, () => receipt({ exitCode: 1, stdout: 'x' })));
    recorder.evaluated({ status: 'complete' });
    recorder.stopped({ state: 'complete' });
  }); recorder.evaluated({ status: 'blocked' })`);
  output(['record', '--', process.execPath, ...workflow], { cwd });
  run(['record', '--', 'no-such-program'], { cwd, env: { CONTEXT_DEBUG_PARENT_INVOCATION_ID: '' } });
  output(['debug', 'export'], { cwd });

  const [event, replay] = ['event', 'replay'].map((name) =>
    readJson(SAMPLES, 'schemas', `context-debug-${name}-v1.schema.json`),
  );
  const formats = { 'date-time': (text) => new Date(text).toISOString() === text };
  const ajv = new Ajv2020({ schemas: [event, replay], formats });
  const exported = readJson(cwd, TRACE, 'replay.json');
  expect(exported.events).toEqual(eventsIn(cwd));
  expect(new Set(exported.events.map(({ kind }) => kind)).size).toBe(8);
  expect(ajv.validate(replay.$id, exported), ajv.errorsText()).toBe(true);
});

describe.each(readdirSync(SAMPLES).filter((name) => !['schemas', 'README.md'].includes(name)))(
  '%s',
  (name) => {
    const files = Object.fromEntries(
      ['events.jsonl', 'state.json'].map((file) => [
        `${TRACE}/${file}`,
        readFileSync(join(SAMPLES, name, file)),
      ]),
    );

    test("status, export and replay are Context CLI's", () => {
      const cwd = folderWith({ 'package.json': { context: { project: true } }, ...files });
      for (const command of ['status', 'export']) {
        const printed = JSON.parse(output(['debug', command, '--format', 'json'], { cwd }));
        expect(printed).toEqual(readJson(SAMPLES, name, `${command}.json`));
      }
      const theirs = readJson(SAMPLES, name, 'replay.json');
      const ours = readJson(cwd, TRACE, 'replay.json');
      expect(withoutMasked(ours)).toEqual(withoutMasked(theirs));
      for (const secret of readJson(SAMPLES, name, 'facts.json').mustHide ?? [])
        expect(JSON.stringify(ours)).not.toContain(secret);
    });

    test('recording carries its trace and state on', () => {
      const cwd = tracedWorkspace(files);
      output(['record', '--', 'true'], { cwd });
      const before = readJson(SAMPLES, name, 'state.json');
      const last = JSON.parse(traceText(cwd).trimEnd().split('\n').at(-1));
      expect(last).toMatchObject({ trace_id: before.traceId, sequence: before.nextSequence + 1 });
      expect(readJson(cwd, TRACE, 'state.json')).toEqual({
        ...before,
        nextSequence: before.nextSequence + 2,
      });
    });
  },
);
