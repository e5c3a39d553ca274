import type { Rejection, Rule } from '../rule.ts';

/**
 * Rules for texts that an agent gives in place of a tool's output. Only what the pattern matches is kept, less its
 * group `quote`: these texts go on to quote an edit, a command, or what the user typed.
 */
export function notices(rejection: Rejection | undefined, patterns: RegExp[]): Rule[] {
  return patterns.map(({ source }) => ({
    line: new RegExp(`^(?:<tool_use_error>)?(?:Error: )?(?<message>${source})`),
    only: 'first',
    rejection,
    read: ({ message = '', quote = '' }) => ({
      message: message.replace(quote, '').replace('</tool_use_error>', ''),
    }),
  }));
}
