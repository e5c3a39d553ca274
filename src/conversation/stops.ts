import type { Stop } from './types.ts';

const REASONS: [RegExp, Stop][] = [
  [/^(?:endturn|stop|stopsequence|completed?)$/, 'done'],
  [/^(?:tooluse|toolcalls?|functioncall|pauseturn)$/, 'more'],
  [/^(?:length|maxtokens|maxoutputtokens)$/, 'tokens'],
  [/^(?:modellength|(?:model)?context(?:window|length)exceeded)$/, 'context'],
  [/^refusal$/, 'refusal'],
  [
    /^(?:contentfilter(?:ed)?|safety|recitation|blocklist|prohibitedcontent|spii|guardrailintervened)$/,
    'filtered',
  ],
];

/** From any provider's reason for ending a response. */
export function stopOf(reason: unknown): Stop | undefined {
  const word = typeof reason === 'string' ? reason.toLowerCase().replace(/[_-]/g, '') : '';
  return REASONS.find(([pattern]) => pattern.test(word))?.[1];
}
