import go from 'shiki/langs/go.mjs';
import json from 'shiki/langs/json.mjs';
import markdown from 'shiki/langs/markdown.mjs';
import python from 'shiki/langs/python.mjs';
import rust from 'shiki/langs/rust.mjs';
import shell from 'shiki/langs/shellscript.mjs';
import toml from 'shiki/langs/toml.mjs';
import typescript from 'shiki/langs/typescript.mjs';
import yaml from 'shiki/langs/yaml.mjs';

/** Each grammar is embedded in the report, so there are few, and TypeScript's stands in for JavaScript. */
export const GRAMMARS = {
  go,
  json,
  markdown,
  python,
  rust,
  shellscript: shell,
  toml,
  typescript,
  yaml,
};

const ALIASES: Record<keyof typeof GRAMMARS, string[]> = {
  go: [],
  json: ['jsonc', 'jsonl'],
  markdown: ['md', 'mdc', 'mdx', 'cursorrules'],
  python: ['py'],
  rust: ['rs'],
  shellscript: ['sh', 'bash', 'zsh', 'shell', 'console'],
  toml: [],
  typescript: ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs', 'javascript'],
  yaml: ['yml'],
};

/** From a language's name or a file extension; undefined where we have no grammar. */
export function grammarFor(name: string): keyof typeof GRAMMARS | undefined {
  const wanted = name.toLowerCase();
  return (Object.keys(ALIASES) as (keyof typeof GRAMMARS)[]).find(
    (each) => each === wanted || ALIASES[each].includes(wanted),
  );
}
