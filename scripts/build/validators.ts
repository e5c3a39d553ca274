import { _, Ajv2020, type AnySchemaObject } from 'ajv/dist/2020.js';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { allowsObject, readSchema, SUFFIX, traceSchemaNames } from './schemas.ts';

/** All validators are half of the command's code, so each schema is a file that is read when first needed. */
const LOADER = `
  import { createRequire } from 'node:module';
  const load = createRequire(import.meta.url);
  export default (schema) => load('./validators/' + schema + '.cjs');`;

/** Compiles every schema and each of its `$defs` ahead of time. Gives the path of `#validators`. */
export function writeValidators(): string {
  mkdirSync('.build/validators', { recursive: true });
  const code = { ...compile(traceSchemaNames(), false), ...compile(['report'], true) };
  for (const [name, body] of Object.entries(code))
    writeFileAtomic.sync(`.build/validators/${name}.cjs`, body);
  writeFileAtomic.sync('.build/validators.mjs', LOADER);
  return resolve('.build/validators.mjs');
}

/** Unlisted fields are counted in a trace, and stripped from a stored report. */
function compile(names: string[], isStoredReport: boolean): Record<string, string> {
  const ajv = new Ajv2020({
    code: { source: true },
    allowUnionTypes: true,
    discriminator: true,
    passContext: true,
    strictTypes: false,
    removeAdditional: isStoredReport && 'all',
  });
  ajv.addKeyword({ keyword: 'countAsUnknown', code: ({ gen }) => void gen.code(_`this.unknownFields++`) });

  const schemas = names.map((name) => {
    const schema = readSchema(name, isStoredReport ? discriminateByType : countUnlistedFields);
    ajv.addSchema(schema, name + SUFFIX);
    return { name, definitions: isStoredReport ? [] : Object.keys(schema.$defs ?? {}) };
  });

  const code: Record<string, string> = {};
  for (const { name, definitions } of schemas) {
    const exported = { [name]: name + SUFFIX };
    for (const each of definitions) exported[`${name}#${each}`] = `${name}${SUFFIX}#/$defs/${each}`;
    code[name] = standaloneCode(ajv, exported);
  }
  return code;
}

function countUnlistedFields(node: AnySchemaObject): AnySchemaObject {
  return node.properties && allowsObject(node)
    ? { additionalProperties: { countAsUnknown: true }, ...node }
    : node;
}

/** Without it, ajv would strip the fields of one branch while trying another. It is no standard keyword. */
function discriminateByType(node: AnySchemaObject): AnySchemaObject {
  return node.oneOf ? { ...node, discriminator: { propertyName: 'type' } } : node;
}
