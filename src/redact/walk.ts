import { InputError } from '../common/error.ts';

/** What a string is, which its field's name decides. */
export type Role = 'label' | 'identifier' | 'sentence' | 'message' | 'text';

/** A field that is not listed is a label. */
export type Roles = (field: string) => Role | 'closed set';

/** Returns the string to keep, or `undefined` to drop it. */
export type Visitor = (text: string, role: Role) => string | undefined;

/** Far beyond the model's own depth; only a crafted stored report gets here. */
const MAX_DEPTH = 32;

export function roleInRun(field: string): Role | 'closed set' {
  switch (field) {
    case 'type':
    case 'kind':
    case 'status':
    case 'outcome':
    case 'agent':
    case 'when':
    case 'does':
    case 'how':
    case 'limit':
    case 'cutShort':
    case 'mediaType':
    case 'base64':
      return 'closed set';
    case 'id':
    case 'parentId':
    case 'stepId':
    case 'runId':
    case 'key':
    case 'path':
    case 'sources':
      return 'identifier';
    case 'finding':
    case 'advice':
      return 'sentence';
    case 'message':
    case 'text':
      return field;
    default:
      return 'label';
  }
}

export function roleInSource(field: string): Role | 'closed set' {
  if (field === 'format') return 'closed set';
  if (field === 'path') return 'identifier';
  return field === 'message' || field === 'notes' ? 'sentence' : 'label';
}

/** Visits every string in order. */
export function forEachString(root: object, roleOf: Roles, visit: (text: string, role: Role) => void): void {
  function walk(value: unknown, field: string, depth: number): void {
    if (typeof value === 'string') {
      const role = roleOf(field);
      if (role !== 'closed set') visit(value, role);
    } else if (typeof value === 'object' && value !== null) {
      checkDepth(depth);
      if (Array.isArray(value))
        for (let index = 0; index < value.length; index++) walk(value[index], field, depth + 1);
      else for (const name in value) walk((value as Record<string, unknown>)[name], name, depth + 1);
    }
  }

  walk(root, '', 0);
}

/**
 * Visits the same strings as `forEachString`, in the parts that `mayChange` admits. Whatever holds no changed
 * string is shared with the input, not copied.
 */
export function mapStrings<T extends object>(
  root: T,
  roleOf: Roles,
  visit: Visitor,
  mayChange?: (part: object, depth: number) => boolean,
): T {
  function mapValue(value: unknown, field: string, depth: number): unknown {
    if (typeof value === 'string') {
      const role = roleOf(field);
      return role === 'closed set' ? value : visit(value, role);
    }
    if (typeof value !== 'object' || value === null || mayChange?.(value, depth) === false) return value;
    checkDepth(depth);
    return Array.isArray(value)
      ? mapArray(value, field, depth + 1)
      : mapObject(value as Record<string, unknown>, depth + 1);
  }

  function mapArray(items: unknown[], field: string, depth: number): unknown[] {
    let result = items;
    for (let index = 0; index < items.length; index++) {
      const mapped = mapValue(items[index], field, depth);
      if (mapped === items[index]) continue;
      if (result === items) result = items.slice();
      result[index] = mapped;
    }
    return result;
  }

  function mapObject(object: Record<string, unknown>, depth: number): object {
    let result = object;
    for (const field in object) {
      const value = object[field];
      const mapped = mapValue(value, field, depth);
      if (mapped === value) continue;
      if (result === object) result = { ...object };
      if (mapped === undefined) delete result[field];
      else result[field] = mapped;
    }
    return result;
  }

  return mapValue(root, '', 0) as T;
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new InputError('The report is nested too deeply to be redacted.');
}
