// What the terminal and the page say about a session.
import type { Disagreement } from '../../model/session.ts';
import { AGENTS } from '../agents/index.ts';
import type { Arrival, History } from './history.ts';

export const NOT_REACHED = 'applies, but had not reached the model';
export const UNNAMED_TEXT = 'Text that matches no file here';

export const SEEMS_ELSEWHERE =
  'This session may be of another project: this one lacks the instructions that it loaded, or the files that it read.';

export function describeBasis({ run, recordsLoads, recordsStart }: History): string {
  const { label, checkedVersion } = AGENTS[run.session.agent];
  const writer = run.producer.version ? `${label} ${run.producer.version}` : label;
  if (recordsStart) return `Observed in the log of ${writer}.`;
  const gap = recordsLoads ? 'does not record what was loaded at start' : 'records no loads';
  return `Predicted from the rules of ${label} ${checkedVersion}: this log, of ${writer}, ${gap}.`;
}

export function describeArrival({ how, when, status }: Arrival): string {
  if (how === 'opened') return 'opened by the agent';
  if (how === 'predicted') return when === 'start' ? 'predicted at start' : 'predicted after a read';
  if (status === 'not examined') return 'loaded, not examined';
  return when === 'start' ? 'loaded at start' : 'loaded later';
}

export function caveatsOf({ status, matchedByContent }: Arrival): string[] {
  if (status === 'changed') return ['changed since the run'];
  return [...(matchedByContent ? ['matched by content'] : []), ...(status === 'cut' ? ['cut short'] : [])];
}

const DISAGREEMENTS: Record<Disagreement['kind'], string> = {
  'not loaded': 'was predicted, but the log shows no load of it. The log wins.',
  'not predicted': 'was loaded, though the rules predict otherwise. The log wins.',
  changed: 'has changed since the run: the model got other text than is shown here.',
};

export function describeDisagreement({ kind, path }: Disagreement): string {
  return `${path} ${DISAGREEMENTS[kind]}`;
}
