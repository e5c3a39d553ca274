import { _, Ajv2020, type AnySchemaObject } from 'ajv/dist/2020.js';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { allowsObject, readSchema, SUFFIX, traceSchemaNames } from './schemas.ts';

/** Writes `#validators`, and gives its path. */
export function writeValidators(): string {
  mkdirSync('.build', { recursive: true });
  writeFileAtomic.sync('.build/validators.mjs', compileValidators());
  return resolve('.build/validators.mjs');
}

/** Every schema and each of its `$defs`, compiled ahead of time and run on demand. */
function compileValidators(): string {
  const code = { ...compile(traceSchemaNames(), false), ...compile(['report'], true) };
  const modules = Object.entries(code).map(([name, body]) => `'${name}'(exports, require) {${body}}`);
  return `
    import equal from 'ajv/dist/runtime/equal.js';
    import ucs2length from 'ajv/dist/runtime/ucs2length.js';
    // The only helpers that ajv's output asks for.
    const require = (id) => { const helper = id.endsWith('equal') ? equal : ucs2length; return helper.default ? helper : { default: helper }; };
    const modules = { ${modules.join(',')} };
    const loaded = {};
    export default (schema) => {
      if (!loaded[schema]) modules[schema]((loaded[schema] = {}), require);
      return loaded[schema];
    };`;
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
