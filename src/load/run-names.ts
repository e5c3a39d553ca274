/* A conversation's task is in its prompt, which is private. So it is named after the place that its user gave it. */
import { basename, dirname } from 'node:path';
import { groupBy, unique } from '../common/collections.ts';
import type { DraftRun } from '../model/draft.ts';
import { hashedId } from '../redact/intake.ts';
import { findSecrets } from '../redact/secrets/scan.ts';
import { isCommonWord, segmentsOf, wordsOf } from './results/trace-file.ts';

const EXTENSIONS = /(?:\.(?:jsonl?|ndjson|traj|eval|log|txt|out|gz|zst|zip|tar|tgz)){1,4}$/i;
/** A hidden folder, a working folder spelt as one name ("-home-me-shop"), or a subagent's id. */
const PRIVATE = /^[-.]|^[A-Za-z]--|^Users-|^agent-a(?:[\da-f]+|.*-[\da-f]{6,})$/;
const HOLDS_HOMES = /^(?:home|Users)$/;
const ID_OR_TIME = new RegExp(
  `[-_. ]*(?<![A-Za-z\\d])(?:${[
    /[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}/,
    /\d{4}([-_]?)[01]\d\1[0-3]\d(?:[T_ -]{1,2}\d\d(?:[-:.]?\d\d){1,2}(?:[-.]?\d{3,9})?(?:Z|\+\d\d[-:]?\d\d)?)?/,
    /(?=[a-f]*\d)[\da-f]{7,}/,
    /(?=(?:[A-Za-z]*\d){3})[A-Za-z\d]{16,}/,
    /(?:ses_|tmp\.)[A-Za-z\d]{8,}/,
  ]
    .map(({ source }) => source)
    .join('|')})(?![A-Za-z\\d])`,
  'g',
);
/** Besides the common words: what agents and harnesses call their files, their folders and themselves. */
const GENERIC_WORDS = new Set(
  `rollout transcript transcripts trajectory trajectories traj trajs conversation conversations chat chats messages
   history stream output outputs out result results export exec stdin stdout agent agents subagents projects archived
   artifacts trial data tmp temp root home users dev fd claude code codex gemini opencode cli`.split(/\s+/),
);

interface Naming {
  run: DraftRun;
  /** Absent if no part of its path tells anything. */
  key?: string;
  title: string;
  /** The parts of its path before and after the key. */
  above: string[];
  below: string[];
}

/** So that `serve` finds an unchanged run to be the same object. */
const earlier = new WeakMap<DraftRun, DraftRun>();

/**
 * Keys each unnamed run by the last telling part of its path, which no other run changes. Only the titles of namesakes
 * say more. `roots` has the folder that a source's path starts from, if the user named that folder.
 */
export function withNames(
  runs: readonly DraftRun[],
  roots: ReadonlyMap<string, string | undefined>,
): DraftRun[] {
  const unnamed = runs.filter((run) => run.isUnnamed).map((run) => namingOf(run, roots));
  const nameable = unnamed.filter(({ key }) => key !== undefined);
  addWhatDiffers(nameable, 'above');
  addWhatDiffers(nameable, 'below');
  const named = new Map(unnamed.map(({ run, key, title }) => [run, renamed(run, key ?? run.key, title)]));
  return runs.map((run) => named.get(run) ?? run);
}

function namingOf(run: DraftRun, roots: ReadonlyMap<string, string | undefined>): Naming {
  const path = run.steps[0]?.source?.path ?? run.sources[0] ?? '';
  const parts = partsOf(path, roots.get(path)).filter((part) => hashedId(part) !== run.id);
  const telling = parts.findLastIndex(isTelling);
  // "run-2" is a name if nothing better is.
  const index = telling >= 0 ? telling : parts.findLastIndex((part) => /^\D+\d+$/.test(part));
  const key = parts[index];
  return { run, key, title: key ?? run.title, above: parts.slice(0, index), below: parts.slice(index + 1) };
}

/** Gives each title that several runs have the parts of its path that not all of them have. */
function addWhatDiffers(namings: readonly Naming[], side: 'above' | 'below'): void {
  for (const namesakes of groupBy(namings, ({ title }) => title).values()) {
    const uses = groupBy(
      namesakes.flatMap((naming) => unique(naming[side])),
      (part) => part,
    );
    for (const naming of namesakes) {
      const own = naming[side].filter((part) => uses.get(part)!.length < namesakes.length);
      naming.title = (side === 'above' ? [...own, naming.title] : [naming.title, ...own]).join('/');
    }
  }
}

function renamed(run: DraftRun, key: string, title: string): DraftRun {
  const known = earlier.get(run);
  if (known?.key === key && known.title === title) return known;
  const { isUnnamed, ...rest } = run;
  const result = { ...rest, key, title };
  earlier.set(run, result);
  return result;
}

/** The names on the way to a file, without ids, times and what is private. */
function partsOf(path: string, root = ''): string[] {
  const segments = [basename(dirname(root)), basename(root), ...segmentsOf(path)].map((segment) =>
    segment.replace(EXTENSIONS, ''),
  );
  return (
    segments
      .filter(
        (segment, index) => index > 0 && !PRIVATE.test(segment) && !HOLDS_HOMES.test(segments[index - 1]!),
      )
      // What is left of a secret would no longer be recognised.
      .filter((segment) => findSecrets(segment).length === 0)
      .map((segment) => segment.replace(ID_OR_TIME, '').replace(/^[-_. ]+/, ''))
      .filter(Boolean)
  );
}

function isTelling(part: string): boolean {
  return wordsOf(part)
    .map((word) => word.replace(/\d+$/, ''))
    .some((word) => word !== '' && !isCommonWord(word) && !GENERIC_WORDS.has(word));
}
