// Writes `#records`: the type of every trace schema and of each of its `$defs`, under its validator's name.
import type { AnySchemaObject } from 'ajv';
import { compile } from 'json-schema-to-typescript';
import { mkdirSync, writeFileSync } from 'node:fs';
import { allowsObject, readSchema, SUFFIX, traceSchemaNames } from './schemas.ts';

const properties: Record<string, AnySchemaObject> = {};
for (const name of traceSchemaNames()) {
  const { $defs = {}, ...root } = readSchema(name, (node) => withExplicitObject(withSharedRef(node, name)));
  properties[name] = root;
  for (const each in $defs) properties[`${name}#${each}`] = $defs[each];
}

const source = await compile({ type: 'object', required: Object.keys(properties), properties }, 'Records', {
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
  format: false,
});
mkdirSync('.build', { recursive: true });
// An alias can be passed as a JsonObject, and an interface cannot.
writeFileSync('.build/records.d.ts', source.replaceAll(/^export interface (\w+)/gm, 'export type $1 ='));

function withSharedRef(node: AnySchemaObject, schemaName: string): AnySchemaObject {
  if (typeof node.$ref !== 'string') return node;
  const [file, pointer = ''] = node.$ref.split('#');
  const name = (file?.replace(SUFFIX, '') || schemaName) + pointer.replace('/$defs/', '%23');
  return { ...node, $ref: `#/properties/${name}` };
}

function withExplicitObject(node: AnySchemaObject): AnySchemaObject {
  if (!allowsObject(node)) return node;
  // An object that lists no fields may have any.
  const { allOf, ...own } = node;
  const plain = { additionalProperties: !node.properties, ...own, type: 'object' };
  // The generator drops the fields that stand beside an allOf.
  const object = allOf ? { allOf: [...allOf, plain] } : plain;
  // Given "object or null" as a list of types, the generator loses the null.
  const others = [node.type].flat().filter((type) => type !== 'object');
  return others.length === 0
    ? object
    : {
        anyOf: [
          object,
          ...others.map((type) => ({ ...(type === 'array' && { items: node.items ?? {} }), type })),
        ],
      };
}
