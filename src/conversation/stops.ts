import type { Stop, TurnEnd } from './types.ts';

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

/** Agents log these as errors of the provider. */
const STOPPING_ERRORS: [RegExp, TurnEnd][] = [
  [
    /\bprompt is too long\b|ran out of room in the model's context window|context_window_exceeded|reached its context window limit/i,
    { how: 'limit', limit: 'context' },
  ],
  [/exceeded the \d+ output token maximum|reason: max_output_tokens\b/, { how: 'limit', limit: 'tokens' }],
  [/appears to violate our Usage Policy/, { how: 'refusal' }],
  [/blocked by content filtering policy|reason: content_filter\b/, { how: 'filtered' }],
];

/** The limit, refusal or filter that an error stands for, or else the end as it was logged. */
export function meaningOfEnd(end: TurnEnd): TurnEnd {
  if (end.how !== 'error') return end;
  const meant = STOPPING_ERRORS.find(([pattern]) => pattern.test(`${end.code} ${end.message}`))?.[1];
  return meant ? { ...meant, duration: end.duration } : end;
}

/** From any provider's reason for ending a response. */
export function stopOf(reason: unknown): Stop | undefined {
  const word = typeof reason === 'string' ? reason.toLowerCase().replace(/[_-]/g, '') : '';
  return REASONS.find(([pattern]) => pattern.test(word))?.[1];
}
