/* A conversation's task is in its prompt, which is private. So it is named after the place that its user gave it. */
import { basename, dirname } from 'node:path';
import { groupBy } from '../common/collections.ts';
import type { DraftRun } from '../model/draft.ts';
import { hashedId } from '../redact/intake.ts';
import { findSecrets } from '../redact/secrets/scan.ts';
import { isCommonWord, segmentsOf, wordsOf } from './results/trace-file.ts';

const EXTENSIONS = /(?:\.(?:jsonl?|ndjson|traj|eval|log|txt|out|gz|zst|zip)){1,4}$/i;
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
  const places = runs
    .filter((run) => run.isUnnamed)
    .map((run) => {
      const path = run.steps[0]?.source?.path ?? run.sources[0] ?? '';
      const parts = partsOf(path, roots.get(path)).filter((part) => hashedId(part) !== run.id);
      // "run-2" is a name if nothing better is.
      return {
        run,
        parts,
        name: parts.findLast(isTelling) ?? parts.findLast((part) => /^\D+\d+$/.test(part)),
      };
    });

  const named = new Map<DraftRun, DraftRun>();
  for (const [name, namesakes] of groupBy(places, (place) => place.name)) {
    const uses = groupBy(
      namesakes.flatMap(({ parts }) => [...new Set(parts)]),
      (part) => part,
    );
    for (const { run, parts } of namesakes) {
      const own = parts.filter((part) => part === name || uses.get(part)!.length < namesakes.length);
      named.set(
        run,
        name === undefined ? renamed(run, run.key, run.title) : renamed(run, name, own.join('/')),
      );
    }
  }
  return runs.map((run) => named.get(run) ?? run);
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
  const segments = [basename(dirname(root)), basename(root), ...segmentsOf(path.replace(EXTENSIONS, ''))];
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
