import { isObject } from '../../input/json.ts';

const PROMPT_KEY =
  /prompt$|^(?:body|content|goal|input|instructions?|intent|message|query|question|system|task|text)$/i;
/** Narrower, since it is asked of every call, and the others can hold whole files. */
const REQUEST_KEY = /prompt$|^(?:goal|instructions?|intent|query|question|task)$/i;
/** These quote the cause of a failure, which masking them would hide. */
const QUOTING_ROLES = new Set<unknown>(['assistant', 'tool', 'function']);
const SEARCH_DEPTH = 6;

/** Adds what the user asked for, which a later call's error may quote: in `messages`, or as an argument. */
export function collectRequests(input: unknown, prompts: Set<string>): void {
  if (!isObject(input)) return;
  for (const key in input) {
    const field = input[key];
    if (typeof field === 'string' && REQUEST_KEY.test(key)) prompts.add(field);
  }
  if (!Array.isArray(input.messages)) return;
  for (const message of input.messages) {
    if (isObject(message) && message.role === 'user') collectPrompts(message.content, prompts);
  }
}

/** Adds `value` if it is text, or else the text under its prompt-like keys. */
export function collectPrompts(value: unknown, prompts: Set<string>, depth = SEARCH_DEPTH): void {
  if (typeof value === 'string') prompts.add(value);
  else if (depth === 0) return;
  else if (Array.isArray(value)) for (const item of value) collectPrompts(item, prompts, depth - 1);
  else if (isObject(value) && !QUOTING_ROLES.has(value.role) && value.type !== 'tool_result') {
    for (const [key, field] of Object.entries(value)) {
      if (PROMPT_KEY.test(key)) collectPrompts(field, prompts, depth - 1);
      else for (const item of [field].flat()) if (isObject(item)) collectPrompts(item, prompts, depth - 1);
    }
  }
}
