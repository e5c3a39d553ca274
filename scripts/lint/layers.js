// An ESLint rule that says which part of src/ may import which. `no-restricted-imports` would not do: it sees
// neither `import()` nor where a relative path leads.
import { isBuiltin } from 'node:module';
import { dirname, join, relative, resolve, sep } from 'node:path';

const SOURCE = join(import.meta.dirname, '../../src');

const NODES_THAT_IMPORT =
  'ImportDeclaration, ImportExpression, TSImportType, ExportAllDeclaration, ExportNamedDeclaration[source]';

const inSource = (path) => relative(SOURCE, path).replaceAll(sep, '/');

/** Takes a function from a file's path in src/ to its layer, and a table of what each layer may import. */
export const layersRule = (layerOf, allowed) => ({
  meta: { type: 'problem', schema: [] },
  create(context) {
    const own = layerOf(inSource(context.filename));
    const targetOf = (name) => {
      if (name.startsWith('.')) return layerOf(inSource(resolve(dirname(context.filename), name)));
      return isBuiltin(name) ? 'node' : 'packages';
    };
    return {
      [NODES_THAT_IMPORT](node) {
        const name = node.source.value;
        if (typeof name !== 'string') return context.report({ node, message: 'Import by a literal name.' });
        const target = targetOf(name);
        // Each format is a layer of its own, and all of them share the row `formats/*`.
        const [row, column] = [own, target].map((layer) => layer.replace(/^formats\/.+/, 'formats/*'));
        if (target === own || allowed[row]?.includes(column)) return;
        context.report({ node, message: `${own} may not import ${target}; see eslint.config.js.` });
      },
    };
  },
});
