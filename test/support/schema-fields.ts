import schema from '../../schemas/report.schema.json';

const resolved = (node) => (node.$ref ? schema.$defs[node.$ref.split('/').at(-1)] : node);
const takes = ({ properties: { type } }, value) => (type.enum ?? [type.const]).includes(value.type);

/** The fields of the report's schema that none of the reports has, each as its place in the schema. */
export function fieldsMissingFrom(reports) {
  const missing = new Map();
  (function list(node, place) {
    for (const [name, field] of Object.entries(node.properties ?? {})) missing.set(field, `${place}.${name}`);
    for (const [name, child] of Object.entries(node))
      if (typeof child === 'object')
        list(child, /^(\$defs|properties|items)$/.test(name) ? place : `${place}.${name}`);
  })(schema, 'report');

  function visit(value, given) {
    const node = resolved(given);
    if (node.items) return value.forEach((item) => visit(item, node.items));
    const { properties = {} } = node.oneOf?.find((branch) => takes(branch, value)) ?? node;
    for (const [name, field] of Object.entries(properties).filter(([name]) => name in value)) {
      missing.delete(field);
      visit(value[name], field);
    }
  }
  for (const report of reports) visit(report, schema);
  return [...missing.values()];
}
