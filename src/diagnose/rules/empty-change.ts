import { isOwnMessage } from '../checks.ts';
import { indexesOf, type Rule } from './rule.ts';

export const emptyChange: Rule = ({ turns, work, files, hasFinalDiff }) => {
  if (turns.at(-1)?.end !== 'answered') return [];
  const hit = { code: 'empty-change', level: 'problem', step: work.at(-1)!.index } as const;
  if (hasFinalDiff) {
    if (files.some(({ role, isNew }) => role === 'source' || (role !== 'scratch' && !isNew))) return [];
    return [{ ...hit, how: files.length === 0 ? 'empty' : 'no source' }];
  }
  const failed = work.filter(({ does, status }) => does === 'edit' && status === 'failed');
  const mayHaveEdited = work.some(
    ({ does, status, edits, signals, check }) =>
      edits.length > 0 ||
      (status === 'ok' &&
        (does === 'edit' || does === 'delegate' || signals.mayEdit || (signals.runsCode && !check))),
  );
  const { isDone, admitsFailure } = work.findLast(isOwnMessage)?.signals.says ?? {};
  return failed.length > 0 && !mayHaveEdited && isDone && !admitsFailure
    ? [{ ...hit, related: indexesOf(failed), how: 'edits failed' }]
    : [];
};
