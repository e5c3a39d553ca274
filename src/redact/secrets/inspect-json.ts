import { detached } from '../../input/detached.ts';
import { SHORTEST_SECRET } from './known-values.ts';
import { NAMED_VALUES } from './rules/named-values.ts';
import { classifyName, isPlaceholder, isStatusWord, looksGenerated, NAME_ENDING } from './secret-names.ts';

/** How many JSON strings, one inside the other, are opened. */
const NESTED_JSON_DEPTH = 3;
const STARTS_LIKE_JSON = /^\s{0,40}(?:[{[]\s{0,40}["{[]|"[{[])/;
const HOLDS_NAME = new RegExp(NAME_ENDING, 'i');

export interface JsonSize {
  /** Roughly the length of the value as compact JSON. */
  size: number;
  depth: number;
}

/** `likely`: under an ambiguous name, or deeper inside a secret-named object, where domains and dates live too. */
type Secrecy = 'certain' | 'likely' | 'none';

interface Pending {
  container: object;
  secrecy: Secrecy;
  depth: number;
}

interface Walk extends JsonSize {
  pending: Pending[];
  secrets: Set<string>;
  jsonDepth: number;
}

/** Measures a JSON value and adds the strings under its secret-named keys to `secrets`, in one walk. */
export function inspectJson(root: unknown, secrets: Set<string>, jsonDepth = NESTED_JSON_DEPTH): JsonSize {
  const walk: Walk = { size: 0, depth: 0, pending: [], secrets, jsonDepth };
  visit(walk, root, 'none', 0);
  for (let next = walk.pending.pop(); next; next = walk.pending.pop()) {
    const { container, secrecy, depth } = next;
    walk.depth = Math.max(walk.depth, depth);
    walk.size += 1;
    if (Array.isArray(container)) {
      walk.size += container.length;
      for (const item of container) visit(walk, item, secrecy, depth);
    } else {
      const object = container as Record<string, unknown>;
      for (const key in object) {
        walk.size += key.length + 4;
        visit(walk, object[key], secrecyOf(key, object, secrecy), depth);
      }
    }
  }
  return walk;
}

function visit(walk: Walk, value: unknown, secrecy: Secrecy, depth: number): void {
  if (typeof value === 'object' && value !== null) {
    walk.pending.push({ container: value, secrecy, depth: depth + 1 });
  } else if (typeof value === 'string') {
    walk.size += value.length + 2;
    if (isSecret(value, secrecy)) walk.secrets.add(value);
    if (walk.jsonDepth > 0) learnFromNestedJson(value, walk.secrets, walk.jsonDepth - 1);
  } else {
    const written = String(value);
    walk.size += written.length;
    if (secrecy === 'certain' && isSecret(written, secrecy)) walk.secrets.add(written);
  }
}

function secrecyOf(key: string, object: Record<string, unknown>, inherited: Secrecy): Secrecy {
  if (key === 'value' && inherited === 'certain') return inherited;
  // Headers and variables also come as { name, value }.
  const name = classifyName(key === 'value' && typeof object.name === 'string' ? object.name : key);
  if (name === 'secret') return 'certain';
  return name === 'ambiguous' || inherited !== 'none' ? 'likely' : 'none';
}

function isSecret(value: string, secrecy: Secrecy): boolean {
  if (secrecy === 'none' || value.length < SHORTEST_SECRET) return false;
  return secrecy === 'likely' ? looksGenerated(value) : !isPlaceholder(value) && !isStatusWord(value);
}

function learnFromNestedJson(text: string, secrets: Set<string>, jsonDepth: number): void {
  if (!STARTS_LIKE_JSON.test(text) || !HOLDS_NAME.test(text)) return;
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch {
    // Producers cut long JSON short.
    for (const { start, end } of NAMED_VALUES.find(text))
      if (end - start >= SHORTEST_SECRET) secrets.add(detached(text.slice(start, end)));
    return;
  }
  inspectJson(parsed, secrets, jsonDepth);
}
