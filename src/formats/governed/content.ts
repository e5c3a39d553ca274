/* What a call's input and output keep from being quoted. */
import { isObject } from '../../input/json.ts';
import type { RunIntake } from '../../redact/intake.ts';

const REQUEST_KEY = /prompt$|^(?:goal|instructions?|intent|query|question|task)$/i;
/** In a call that went wrong, these count as requests too. */
const TEXT_KEY = /^(?:body|content|input|message|system|text)$/i;
/** They repeat earlier results, errors among them. Each of those is withheld where it first appears. */
const REPEATING_ROLES = new Set<unknown>(['assistant', 'tool', 'function']);
const VERDICT_KEYS = new Set(['reason', 'stages', 'error']);

/** What the user asked for is masked even where it is short, and in a test's title. */
export function withholdInput(withheld: RunIntake, input: unknown, wentWrong = false): void {
  if (!isObject(input)) return withheld.withhold(wentWrong ? 'prompt' : 'input', input);
  for (const [key, field] of Object.entries(input)) {
    if (key === 'messages' && Array.isArray(field))
      withheld.withhold('prompt', field.flatMap(withoutRepeats));
    else
      withheld.withhold(
        REQUEST_KEY.test(key) || (wentWrong && TEXT_KEY.test(key)) ? 'prompt' : 'input',
        field,
      );
  }
}

function withoutRepeats(message: unknown): unknown {
  if (!isObject(message)) return message;
  if (REPEATING_ROLES.has(message.role)) return [];
  return [message.content].flat().filter((part) => !isObject(part) || part.type !== 'tool_result');
}

/** An output's own account of what went wrong is shown as a message. */
export function withoutVerdict(output: unknown): unknown {
  return isObject(output)
    ? Object.entries(output).flatMap(([key, field]) => (VERDICT_KEYS.has(key) ? [] : [field]))
    : output;
}
