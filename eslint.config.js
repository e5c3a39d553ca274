import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Forbids the imports that match `regex` in `files`. */
const boundary = (files, regex, message) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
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
    files: ['src/**'],
    ignores: ['src/redact/redactor.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'TSAsExpression > TSTypeReference > Identifier[name="Report"]',
          message: 'Only the redaction pass makes a Report.',
        },
        {
          selector: 'MemberExpression[property.name=/^(localeCompare|toLocale.*)$/], Identifier[name="Intl"]',
          message: 'A report must not depend on the locale.',
        },
      ],
    },
  },
  boundary(['src/model/**'], '^(?!\\./)', 'The model imports nothing.'),
  boundary(
    ['src/{input,redact}/**'],
    '/(formats|load|output|cli)/',
    'This layer serves the formats and knows none.',
  ),
  boundary(
    ['src/formats/*/**'],
    '^\\.\\./([^./]+/|\\.\\./(load|output|cli)/)',
    'A format knows no other format or output.',
  ),
  {
    ...boundary(
      ['src/instructions/**'],
      '^node:|/(formats|load|output|cli)/',
      'Only the snapshot reads the disk; the rest runs in a browser too.',
    ),
    ignores: ['src/instructions/snapshot/**', 'src/instructions/debugger.ts'],
  },
  boundary(
    ['src/record/**'],
    '^(?!node:|\\.)|/(formats|load|output|cli|components|viewer|serve)/',
    'A recorder runs inside other programs, and loads no package, reader or renderer.',
  ),
  boundary(['src/{load,cli}/**'], '/formats/[^/]+/', 'Reach formats through their table.'),
  boundary(['src/{output,pages}/**'], '/(formats|load|input)/', 'Outputs read the model alone.'),
  boundary(
    ['src/{components,viewer}/**'],
    '^node:|/(formats|load|input|redact|cli)/',
    'Views read the model alone, and run in a browser.',
  ),
);
