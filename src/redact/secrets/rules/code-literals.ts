/* The string that a line of source code gives to a secret name. A failing test prints such lines. */
import type { Range } from '../../span.ts';
import { anyOf } from './rule.ts';
import { quotedValues } from './value-range.ts';

/** `apiKey: string = "x"`, and Go's `apiKey string = "x"`. */
const TYPED = /(?:\??: ?(?:&'static )?[\w&.[\]]{1,40}(?: \| \w{1,20})?| string) ?= ?/;
/** `env.API_KEY ?? "x"`, and `getenv("API_KEY") or "x"`. */
const FALLBACK = /(?:["'][\])])? ?(?:\?\?|\|\|) ?|["'][\])] or /;
/** `getByLabel("Password").fill("x")`. */
const TYPED_INTO = /["'\]/i }]{1,8}\)\s{0,40}\.(?:fill|type|pressSequentially|send_keys|sendKeys)\(/;
/** `getenv("API_KEY", "x")` and `fill("#password", "x")`. Other calls as often list names. */
const SECOND_ARGUMENT =
  /["'\]]{1,3}, ?(?<=\b(?:fill|type|[gs]etenv|stubEnv|environ\.get|setdefault|setItem|setHeader)\(["'][^(),\n]{1,120}, ?)(?:default ?= ?)?/;
const BEFORE_LITERAL = new RegExp(`${anyOf([TYPED, FALLBACK, TYPED_INTO, SECOND_ARGUMENT])}(?=["'\`])`, 'y');

export function literalAfter(text: string, nameEnd: number): Range | undefined {
  BEFORE_LITERAL.lastIndex = nameEnd;
  return BEFORE_LITERAL.test(text) ? quotedValues(text, BEFORE_LITERAL.lastIndex)[0] : undefined;
}
