import { LIMITS } from './limits.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined for JSON that is invalid or nests past the limit. The parser's own error quotes the input. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return text.length > 2 * LIMITS.nesting && nestsDeeper(value, LIMITS.nesting) ? undefined : value;
  } catch {
    return undefined;
  }
}

/** Python writes NaN and Infinity, which JSON does not have. */
export function withNullForNaN(text: string): string {
  let isInString = false;
  return text.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || /^["\\]/.test(token) ? token : 'null';
  });
}

function nestsDeeper(value: unknown, levels: number): boolean {
  return typeof value === 'object' && value !== null && (levels === 0 || holdsDeeper(value, levels - 1));
}

function holdsDeeper(container: object, levels: number): boolean {
  if (Array.isArray(container)) {
    for (let index = 0; index < container.length; index++)
      if (nestsDeeper(container[index], levels)) return true;
  } else {
    for (const key in container) if (nestsDeeper((container as JsonObject)[key], levels)) return true;
  }
  return false;
}
