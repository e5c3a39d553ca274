import type { AnySchemaObject } from 'ajv';
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../../schemas/', import.meta.url);
export const SUFFIX = '.schema.json';

/** Every schema but the report's. */
export function traceSchemaNames(): string[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith(SUFFIX))
    .map((file) => file.slice(0, -SUFFIX.length))
    .filter((name) => name !== 'report')
    .sort();
}

/** `adapt` sees every object in the schema, innermost first. */
export function readSchema(name: string, adapt: (node: AnySchemaObject) => AnySchemaObject): AnySchemaObject {
  const text = readFileSync(new URL(name + SUFFIX, FOLDER), 'utf8');
  return JSON.parse(text, (_key, value) => (value?.constructor === Object ? adapt(value) : value));
}

export function allowsObject(node: AnySchemaObject): boolean {
  return [node.type].flat().includes('object');
}
