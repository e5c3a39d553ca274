import type { Rule } from './rule.ts';

export const limit: Rule = ({ ending, work }) =>
  ending?.how === 'limit'
    ? [{ code: 'limit', level: 'problem', step: ending.step ?? work.at(-1)?.index }]
    : [];
