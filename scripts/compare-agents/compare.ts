// Holds the debugger's answer for a tree against the request that the agent sent.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, unique } from '../../src/common/collections.ts';
import type { InstructionFile } from '../../src/model/snapshot.ts';
import { lacksApplyTo } from '../../src/instructions/agents/copilot.ts';
import { Layout } from '../../src/instructions/agents/layout.ts';
import type { ResolvedDocument } from '../../src/instructions/resolution.ts';
import { resolve } from '../../src/instructions/resolve.ts';
import { readProject } from '../../src/instructions/snapshot/index.ts';
import type { Tree } from './trees.ts';

export interface Comparison {
  /** Empty where they agree. */
  differences: string[];
  files: number;
  /** Those of them that the debugger calls uncertain, which count neither way. */
  uncertain: number;
}

export function compare({ context, env }: Tree, folder: string, request: string): Comparison {
  const { snapshot } = readProject({
    root: join(folder, 'project'),
    home: join(folder, 'home'),
    env: Object.fromEntries(Object.entries(env).map(([name, path]) => [name, join(folder, path)])),
  });
  const { documents } = resolve(snapshot, context);
  const received = wordsIn(withSkillsNamed(inReadingOrder(request)));
  const uncertain = new Set([
    ...documents.filter(({ state }) => state === 'uncertain').map(({ path }) => path),
    // Such a file can be certain under one name, and uncertain under another.
    ...(context.agent === 'copilot' ? Layout.of(snapshot).matching('.+').filter(lacksApplyTo) : []).map(
      ({ file }) => file.path,
    ),
  ]);
  const differences: string[] = [];
  const owners = new Map<string, string>();
  for (const file of snapshot.files) {
    const document = documents.find(({ path }) => path === file.path);
    const own = wordsIn(file.text ?? '');
    for (const word of own) owners.set(word, file.path);
    if (uncertain.has(file.path)) continue;
    const expected = document ? expectedWords(file, document) : [];
    const actual = received.filter((word) => own.includes(word));
    if (expected.toSorted().join() !== actual.toSorted().join())
      differences.push(`${file.path}: expected [${expected.join(' ')}], got [${actual.join(' ')}]`);
  }
  const unknown = received.filter((word) => !owners.has(word));
  if (unknown.length > 0) differences.push(`From files that were not found: ${unknown.join(' ')}`);

  const sent = documents.filter(
    ({ active, path }) => active && !uncertain.has(path) && [...owners.values()].includes(path),
  );
  const places = new Map(sent.map(({ path, unorderedIn }) => [path, unorderedIn ?? path]));
  const [expected, actual] = [
    sent.map(({ path }) => path),
    unique(received.map((word) => owners.get(word))),
  ].map((paths) => paths.flatMap((path) => places.get(path!) ?? []).join(' '));
  if (differences.length === 0 && expected !== actual)
    differences.push(`Order: expected ${expected}\n  got ${actual}`);
  return { differences, files: snapshot.files.length, uncertain: uncertain.size };
}

/** A word that starts with LS is a description, which is sent when the file is listed. */
function wordsIn(text: string): string[] {
  return text.match(/(?:LS)?MK\d+/g) ?? [];
}

/** Gemini writes its system prompt after the conversation. */
function inReadingOrder(request: string): string {
  const { systemInstruction, ...rest } = JSON.parse(request) as Record<string, unknown>;
  return JSON.stringify([systemInstruction, rest]);
}

/** Codex lists a skill by its path, as `(file: r0/ship/SKILL.md)` after a legend, and leaves the description out. */
function withSkillsNamed(request: string): string {
  return request.replace(/\(file: (r\d+)(\/[^)]+)\)/g, (_, root: string, path: string) => {
    const location = new RegExp(`\`${root}\` = \`(.*?)\``).exec(request)![1] + path;
    // Codex brings some of its own.
    return existsSync(location) ? (/LSMK\d+/.exec(readFileSync(location, 'utf8'))?.[0] ?? '') : '';
  });
}

function expectedWords({ text = '' }: InstructionFile, document: ResolvedDocument): string[] {
  const { state, active, unsent = [], timesSent = 1 } = document;
  if (!active) return state === 'listed only' ? wordsIn(text).filter((word) => word.startsWith('LS')) : [];
  const stretches = groupBy(text.split('\n').entries(), ([index]) =>
    unsent.find(({ lineStart, lineEnd }) => index + 1 >= lineStart && index + 1 <= lineEnd),
  );
  const kept = [...stretches].map(([lost, lines]) => {
    const whole = lines.map(([, line]) => line).join('\n');
    if (!lost) return whole;
    return lost.keepsText ? whole.replace(/(?:^|<!--).*?-->/g, '') : '';
  });
  return wordsIn(kept.join('\n').concat('\n').repeat(timesSent));
}
