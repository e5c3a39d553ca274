import { forEachChild, parse } from 'unbash';
import type * as Bash from 'unbash';
import { operandsOf, programOf, valuesOf, type Invocation, type Word } from './command.ts';
import { pathIn } from './paths.ts';

/** What a command changes for those after it. A subshell gets a copy. */
interface Shell {
  folder?: string;
  exitsOnError?: boolean;
  hasPipefail?: boolean;
  substitutions: number;
}

type Position = Pick<Invocation, 'canHideExit' | 'isInArgument' | 'pipedFrom'>;

const MOST_DEPTH = 64;
const MOST_OPEN_SUBSTITUTIONS = 12;
/** The text of a `$(…)` is parsed again for each one around it. */
const MOST_NESTED_SUBSTITUTIONS = 2;

/** The commands of a Bash script, in order. Undefined if it does not parse. */
export function parseBash(text: string, folder: string | undefined): Invocation[] | undefined {
  if (opensTooMany(text)) return undefined;
  const found: Invocation[] = [];
  let isSound = true;
  let depth = 0;

  function visit(node: Bash.SyntaxNode, shell: Shell, at: Position): void {
    if (++depth > MOST_DEPTH || (node.type === 'Script' && node.errors?.length)) isSound = false;
    if (isSound) visitSound(node, shell, at);
    depth--;
  }

  function visitSound(node: Bash.SyntaxNode, shell: Shell, at: Position): void {
    const hiddenIf = (condition: boolean | undefined): Position =>
      condition ? { ...at, canHideExit: true } : at;
    switch (node.type) {
      case 'Script':
      case 'CompoundList':
        return node.commands.forEach((statement, index) => {
          const isFollowed = index < node.commands.length - 1 && !shell.exitsOnError;
          visit(statement.command, shell, hiddenIf(isFollowed || statement.background));
        });
      case 'AndOr': {
        const lastOr = node.operators.lastIndexOf('||');
        return node.commands.forEach((command, index) => visit(command, shell, hiddenIf(index <= lastOr)));
      }
      case 'Pipeline': {
        const isNegated = node.prefixes.some(({ type }) => type === 'Negation');
        return node.commands.forEach((command, index) => {
          const isPiped = index < node.commands.length - 1 && !shell.hasPipefail;
          const pipedFrom = index > 0 ? found.at(-1) : at.pipedFrom;
          visit(command, { ...shell }, { ...hiddenIf(isNegated || isPiped), pipedFrom });
        });
      }
      case 'Subshell':
        return visit(node.body, { ...shell }, at);
      case 'Command':
        return visitCommand(node, shell, at);
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        // Backticks in a message are its author's Markdown more often than a command.
        if (node.text.startsWith('`') || shell.substitutions === MOST_NESTED_SUBSTITUTIONS || !node.script)
          return;
        return visit(
          node.script,
          { ...shell, substitutions: shell.substitutions + 1 },
          { ...at, pipedFrom: undefined },
        );
      case 'Function':
      case 'HereDoc':
      case 'HereString':
        return;
      case 'If':
      case 'While':
      case 'For':
      case 'ArithmeticFor':
        return forEachChild(node, (child) => visit(child, shell, hiddenIf(true)));
      default:
        return forEachChild(node, (child) => visit(child, shell, at));
    }
  }

  function visitCommand(node: Bash.Command, shell: Shell, at: Position): void {
    const inner = node.name ? { canHideExit: true, isInArgument: true } : at;
    for (const part of [...node.prefix, ...node.args])
      if ('text' in part && /[$<]\(/.test(part.text)) visit(part, shell, inner);
    if (!node.name) return;
    const words = [node.name, ...node.args].map(wordOf);
    found.push({ words, folder: shell.folder, ...at, ...redirectionsOf(node.redirects) });
    applyBuiltin(words, shell);
  }

  visit(parse(text.replaceAll('\r\n', '\n')), { folder, substitutions: 0 }, { canHideExit: false });
  return isSound ? found : undefined;
}

/** The parser searches the rest of the text again for each substitution that is open. */
function opensTooMany(text: string): boolean {
  let open = 0;
  for (const [, opens, closes] of text.matchAll(/([$<>]\(|\$\{)|([)}])|\\.|'[^'$(\n]*'/g)) {
    if (opens) open++;
    else if (closes && open > 0) open--;
    if (open > MOST_OPEN_SUBSTITUTIONS) return true;
  }
  return false;
}

function applyBuiltin(words: readonly Word[], shell: Shell): void {
  const program = programOf(words);
  if (/^(?:cd|pushd|popd)$/.test(program)) shell.folder = pathIn(shell.folder, operandsOf(words.slice(1))[0]);
  if (program !== 'set') return;
  valuesOf(words).forEach((value, index) => {
    const isOn = (/^[-+]/.test(value) ? value : words[index - 1]?.value)?.startsWith('-');
    if (value === 'pipefail') shell.hasPipefail = isOn;
    else if (/^(?:[-+][a-df-z]*e[a-z]*|errexit)$/.test(value)) shell.exitsOnError = isOn;
  });
}

function redirectionsOf(redirects: readonly Bash.Redirection[]): Pick<Invocation, 'input' | 'output'> {
  const streams: Pick<Invocation, 'input' | 'output'> = {};
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      const { text } = redirect.body;
      streams.input = redirect.operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
    } else if (!redirect.target) continue;
    else if (redirect.type === 'HereString') streams.input = `${redirect.target.value}\n`;
    else if (/^&?>[>|]?$/.test(redirect.operator) && isStandardOutput(redirect.descriptor))
      streams.output = { file: wordOf(redirect.target), appends: redirect.operator.endsWith('>>') };
  }
  return streams;
}

function isStandardOutput(descriptor: Bash.RedirectDescriptor | undefined): boolean {
  return !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
}

function wordOf(word: Bash.CommandArgument): Word {
  if (word.type === 'Assignment') return { value: word.text, isLiteral: false };
  return { value: word.value, isLiteral: word.parts?.every(isLiteral) ?? true };
}

function isLiteral(part: Bash.WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(isLiteral);
  return part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted';
}
