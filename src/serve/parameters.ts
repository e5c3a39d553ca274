import { Refusal } from './errors.ts';
import type { Call } from './setup.ts';

/** A misspelt name is refused, since ignoring it would answer another question. An empty value counts as not given. */
export function parametersOf<Name extends string>(
  { req }: Call,
  names: readonly Name[],
): Partial<Record<Name, string>> {
  const given = new URL(req.url).searchParams;
  for (const [name, value] of given) {
    if (!names.some((known) => known === name)) {
      const takes = names.join(', ') || 'none';
      throw new Refusal('unknown_parameter', `There is no parameter "${name}"; this route takes ${takes}.`);
    }
    if (given.getAll(name).length > 1) throw new Refusal('repeated_parameter', `Give ${name} only once.`);
    if (value.includes('\0')) throw new Refusal('bad_parameter', `${name} holds a NUL character.`);
  }
  const filled = [...given].filter(([, value]) => value !== '');
  return Object.fromEntries(filled) as Partial<Record<Name, string>>;
}

export function required(value: string | undefined, name: string): string {
  if (value?.trim()) return value;
  throw new Refusal('missing_parameter', `This route needs ${name}.`);
}

export function oneOf<Choice extends string>(
  value: string | undefined,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const choice = choices.find((each) => each === value);
  if (choice === value) return choice;
  throw new Refusal('bad_parameter', `${name} must be one of ${choices.join(', ')}.`);
}
