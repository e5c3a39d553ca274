import type { Rule } from './rule.ts';

export const providerError: Rule = ({ ending, work }) =>
  ending?.how === 'error'
    ? [{ code: 'provider-error', level: 'problem', step: ending.step ?? work.at(-1)?.index }]
    : [];
