/* A step against a rule of an instruction file. The words come from the rule, and never from the step's arguments. */
import { formatCount } from '../../common/units.ts';
import type { Breach } from '../../model/session.ts';

const REACH: Record<Breach['reach'], string> = {
  'in force': 'The rule was in force at that step.',
  'not loaded': 'This rule had not reached the model: its file was not loaded.',
  cut: "This rule had not reached the model: the agent's size limit cut it off.",
  'written later': 'This rule had not reached the model: the file has changed since the run.',
};

export function describeBreach(breach: Breach): string {
  const { path, line, count } = breach;
  const times = count > 1 ? `, in ${formatCount(count)} steps` : '';
  return `The agent ${describeDeed(breach)} ${path}:${line} forbids${times}. ${describeReach(breach)}`;
}

/** The rule's place follows, and then "forbids". */
export function describeDeed({ did, forbids }: Breach): string {
  if (forbids === undefined) return `${did} ${did === 'ran' ? 'a command' : 'a file'} that`;
  const where =
    did === 'ran'
      ? ''
      : forbids.includes('*')
        ? 'a file matching '
        : forbids.endsWith('/')
          ? 'a file in '
          : '';
  return `${did} ${where}\`${forbids}\`, which`;
}

export function describeReach({ reach }: Breach): string {
  return REACH[reach];
}
