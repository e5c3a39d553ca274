import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { layersRule } from './scripts/lint/layers.js';

/** A file's layer is its folder in src/, but for these. */
const INNER_LAYERS = [
  [/^formats\/(index|session-finders)\.ts/, 'format table'],
  [/^formats\/harbor\/.*/, 'harness'],
  [/^(formats\/[^/]+)\/.*/, '$1'],
  [/^instructions\/(snapshot\/|join\/|git\/|debugger\.ts).*/, 'project reader'],
  [
    /^redact\/(redactor|report-strings|run-quotes|failed-command|excerpt|redact|live|instructions|instruction-diff|without-content)\.ts/,
    'redaction pass',
  ],
  [/^output\/wording\/.*/, 'wording'],
  [/^(?:suite\/(compare|ci|summary)|serve\/(follow)|record\/(vitest))\/.*/, '$1$2$3'],
  [/^output\/(markdown\/.*|(instructions\/stacks|log-text|step-lines)\.ts)/, 'portable output'],
  [/^(\.\.\/package\.json|version\.ts)/, 'version'],
  [/^\.\.\/schemas\/.*/, 'schemas'],
];

function layerOf(path) {
  const [pattern, layer] = INNER_LAYERS.find(([pattern]) => pattern.test(path)) ?? [/\/.*/, ''];
  return path.replace(pattern, layer);
}

const BASE = ['model', 'common', 'report', 'summary', 'wording', 'version'];
const BROWSER = [...BASE, 'packages'];
const NODE = [...BROWSER, 'node'];
const REDACTION = ['redact', 'redaction pass'];
const PROJECT = ['instructions', 'project reader'];
const OUTPUTS = ['output', 'portable output'];

/** What each layer may import besides itself. One that is not listed may import nothing. */
const MAY_IMPORT = {
  model: [],
  common: [],
  report: ['model', 'common'],
  summary: ['model', 'common', 'report'],
  wording: ['model', 'common', 'report', 'summary'],
  diagnose: [...NODE, 'input', 'redact'],
  conversation: [...NODE, 'input', 'redact', 'diagnose'],
  input: NODE,
  redact: [...NODE, 'input'],
  'redaction pass': [...NODE, 'input', 'redact', 'diagnose'],
  // Rule 1: only the table names a format, and only the loader reads the table.
  formats: [...NODE, 'input', 'redact', 'conversation'],
  'formats/*': [...NODE, 'schemas', 'input', 'redact', 'diagnose', 'conversation', 'formats'],
  // Harbor passes on the tool results of the agents that it runs, which their own formats read.
  harness: [...NODE, 'input', 'conversation', 'formats', 'formats/*'],
  'format table': ['formats', 'formats/*', 'harness'],
  load: [...NODE, ...REDACTION, ...PROJECT, 'input', 'diagnose', 'conversation', 'formats', 'format table'],
  // Rule 6: the engine runs in a browser too, and sees the disk only as a snapshot.
  instructions: BROWSER,
  'project reader': [...NODE, ...REDACTION, 'input', 'conversation', 'instructions'],
  // Rule 4: what shows a report can reach no input.
  compare: [...BROWSER, ...REDACTION],
  'portable output': [...BROWSER, 'instructions'],
  output: [...NODE, 'instructions', 'portable output'],
  components: [...BROWSER, 'portable output'],
  pages: [...BROWSER, 'components'],
  viewer: [...BROWSER, 'components', 'compare', 'instructions', 'portable output'],
  // A recorder runs inside other programs, and loads no package, reader or renderer.
  record: [...BASE, 'node', 'input', 'redact'],
  follow: [...NODE, ...REDACTION, ...PROJECT, 'input', 'load'],
  serve: [...NODE, ...REDACTION, ...PROJECT, ...OUTPUTS, 'input', 'load', 'follow'],
  ci: [...NODE, ...REDACTION, ...OUTPUTS, 'input', 'load', 'compare'],
  vitest: [...NODE, 'input', 'load', 'record', 'ci', 'cli'],
  cli: [
    ...NODE,
    ...REDACTION,
    ...PROJECT,
    ...OUTPUTS,
    'input',
    'diagnose',
    'load',
    'compare',
    'ci',
    'serve',
    'record',
  ],
  'index.ts': [...BASE, ...PROJECT, 'load', 'output'],
  'modules.d.ts': ['output'],
  version: [],
};

/** Bans syntax under a rule name of its own, since a later block would replace an earlier one of the same name. */
const ban = (name, { files, ignores = [], selector, message }) => ({
  files,
  ignores,
  plugins: {
    [name]: {
      rules: {
        banned: { create: (context) => ({ [selector]: (node) => context.report({ node, message }) }) },
      },
    },
  },
  rules: { [`${name}/banned`]: 'error' },
});

export default defineConfig(
  globalIgnores(['dist', '.build', '.astro', 'fixtures']),
  js.configs.recommended,
  typescript.configs.recommended,
  astro.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: ['src/**/*.{ts,tsx}', 'scripts/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/**/*.{ts,tsx,astro}'],
    plugins: { layers: { rules: { imports: layersRule(layerOf, MAY_IMPORT) } } },
    rules: { 'layers/imports': 'error' },
  },
  ban('format-branch', {
    files: [
      'src/{model,common,report,redact,diagnose,conversation,suite/compare,suite/summary,output,pages,components,viewer}/**/*.{ts,tsx,astro}',
    ],
    selector:
      'BinaryExpression:matches([left.property.name="format"], [left.object.property.name="producer"])[right.type="Literal"], SwitchStatement[discriminant.property.name="format"]',
    message: 'Only a format knows itself: give the model a shape for this.',
  }),
  ban('adapter-intake', {
    files: ['src/formats/*/**/*.ts'],
    ignores: ['src/formats/{context,governed,agbrowse,otlp}/**'],
    selector:
      'ImportDeclaration[source.value=/\\x2f(redact\\x2f|model\\x2f(draft|evidence)|conversation\\x2f(thread|call|run)\\.)/]',
    message: 'An adapter only tells the builder what a record means.',
  }),
  ban('clock', {
    files: [
      'src/{model,common,report,formats,conversation,diagnose,redact,instructions,suite/compare,suite/summary,output,pages,components}/**/*.{ts,tsx,astro}',
    ],
    selector:
      'NewExpression[callee.name="Date"][arguments.length=0], MemberExpression:matches([object.name="Date"][property.name="now"], [object.name="Math"][property.name="random"])',
    message: 'The same input must give the same report, however often it is asked for.',
  }),
  ban('locale', {
    files: ['src/**/*.{ts,tsx,astro}'],
    selector: 'MemberExpression[property.name=/^(localeCompare|toLocale.*)$/], Identifier[name="Intl"]',
    message: 'A report must not depend on the locale.',
  }),
  ban('model-value', {
    files: ['src/model/*.ts'],
    selector:
      ':matches(VariableDeclaration, ClassDeclaration)[declare!=true], FunctionDeclaration, TSEnumDeclaration',
    message: 'The model is types only: functions on a report go in src/report.',
  }),
  ban('report-cast', {
    files: ['src/**/*.{ts,tsx,astro}'],
    ignores: ['src/redact/redactor.ts'],
    selector:
      ':matches(TSAsExpression, TSTypeAssertion, TSTypePredicate) > .typeAnnotation Identifier[name="Report"], ImportSpecifier[imported.name="Report"][local.name!="Report"]',
    message: 'Only the redaction pass makes a Report.',
  }),
  {
    files: ['test/**/*.test.ts'],
    ignores: ['test/{cli,package,record,serve,vitest,browser,limits}/*'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: 'support/(command|outputs|server|browser|viewer)\\.ts$',
              message: 'A unit test needs no build; see vitest.config.ts.',
            },
          ],
        },
      ],
    },
  },
  ban('file-text', {
    files: ['src/instructions/{resolve.ts,agents/**/*.ts}'],
    selector: 'MemberExpression[property.name="text"], ObjectPattern > Property[key.name="text"]',
    message: 'Resolution reads facts and no text, so that masking cannot change an answer.',
  }),
  {
    files: ['src/{model,common,report,output/wording,instructions,components,viewer}/**/*.{ts,tsx,astro}'],
    ignores: ['src/instructions/{snapshot,join,git}/**'],
    rules: { 'no-restricted-globals': ['error', 'process', 'Buffer'] },
  },
);
