/* Enough of PowerShell to tell code from text. In doubt, it finds no command. */
import { oneOf, operandsOf, programOf, type Invocation, type Word } from './command.ts';
import { pathIn } from './paths.ts';

const HERE_STRING = /@(['"])[ \t]*\r?\n(?:([^]*?)\r?\n)??\1@/y;
const HERE_STRING_START = /(?:^|[\s=(,])@['"][ \t]*\r?\n/;
const SPACE = /(?:[^\S\n]|`\r?\n)+|<#[^]*?#>|#.*/y;
const OPERATOR = /[\d*]?>>?(?:&\d)?|&&|\|\||[@$]?\(|@?\{|[\n;|&)}]/y;
/** PowerShell takes typographic quotes for plain ones. */
const PIECE =
  /['‘’][^'‘’]*['‘’]|["“”][^"“”`]*(?:`[^][^"“”`]*)*["“”]|`[^\r\n]|\$\{[^{}]*\}|[^\s'‘’"“”`;|&(){}<>]+/y;
const CMDLET =
  /(?:^|[\n;|({=])[ \t]*(?:Get|Set|Add|New|Remove|Copy|Move|Rename|Test|Select|Where|ForEach|Sort|Measure|Format|Out|Write|Invoke|Start|Stop|Push|Import|Resolve|Join|Convert(?:To|From))-[A-Z][a-z]+|(?:^|[\n;])[ \t]*\$(?:env:\w+ *|\w+ +)=/;
const KEYWORD = oneOf(
  'if elseif else for foreach while do until try catch finally return throw exit break continue [%?]',
);
/** Their blocks hold names, or commands that do not run here. */
const DECLARATION = oneOf('switch enum class data param function filter');
const CHANGES_FOLDER = oneOf('cd sl chdir set-location pushd push-location popd pop-location');

/** Stands for a value, or for what a pair of brackets held. */
const EXPRESSION: Word = { value: '$', isLiteral: false };

interface Term extends Word {
  /** It begins with a quote, so at the start of a statement it is text and not a program. */
  isString?: boolean;
}

/** An operator is a plain string. */
type Token = Term | string;

export function hasHereString(text: string): boolean {
  // A here-document of Bash may hold one.
  return HERE_STRING_START.test(text.split('<<', 1)[0]!);
}

export function hasCmdlet(text: string): boolean {
  return CMDLET.test(text);
}

/** The commands of a script, in order. Undefined if a string or bracket is not closed. */
export function parsePowerShell(text: string, start: string | undefined): Invocation[] | undefined {
  const tokens = tokensOf(text);
  if (!tokens) return undefined;
  const found: Invocation[] = [];
  /** The commands that an open bracket interrupted. */
  const outer: Invocation[] = [];
  let folder = start;
  let dataFrom = Infinity;
  let current: Invocation = { words: [], canHideExit: true };

  function end(operator: string): void {
    const words = commandIn(current.words);
    const ended = { ...current, words, folder };
    const isText = words.length === 0 && current.words.length === 1 && current.input !== undefined;
    if (words.length > 0 && outer.length < dataFrom) found.push(ended);
    if (CHANGES_FOLDER.test(programOf(words).toLowerCase()))
      folder = pathIn(folder, operandsOf(words.slice(1))[0]);
    const piped = isText ? { input: current.input } : { pipedFrom: ended };
    current = { words: [], canHideExit: true, ...(operator === '|' && piped) };
  }

  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index]!;
    const next = tokens[index + 1];
    if (typeof token !== 'string') {
      if (token.isString && current.words.length === 0 && tokens[index - 1] !== '&') {
        current.input = token.value;
        current.words.push(EXPRESSION);
      } else current.words.push(token);
    } else if (/[({]$/.test(token)) {
      const isData = token === '@{' || DECLARATION.test(current.words[0]?.value.toLowerCase() ?? '');
      outer.push(current);
      if (isData) dataFrom = Math.min(dataFrom, outer.length);
      current = { words: [], canHideExit: true };
    } else if (token === ')' || token === '}') {
      end(token);
      const interrupted = outer.pop();
      if (!interrupted) return undefined;
      if (outer.length < dataFrom) dataFrom = Infinity;
      current = interrupted;
      current.words.push(EXPRESSION);
    } else if (token.includes('>')) {
      if (token.includes('&') || typeof next !== 'object') continue;
      if (/^[1*]?>/.test(token)) current.output = { file: next, appends: token.endsWith('>>') };
      index++;
    } else if (token !== '&' && (token !== '\n' || current.words.length > 0)) end(token);
  }
  end('');
  const last = found.at(-1);
  if (last) last.canHideExit = false;
  return outer.length === 0 ? found : undefined;
}

function commandIn(statement: Term[]): Word[] {
  const isAssignment = statement[0]?.value.startsWith('$') && statement[1]?.value === '=';
  const words = isAssignment ? statement.slice(2) : statement;
  const [first] = words;
  if (!first?.isLiteral || (isAssignment && first.isString)) return [];
  const name = first.value.toLowerCase();
  return KEYWORD.test(name) || DECLARATION.test(name) || /^[-\d[!]/.test(name) ? [] : words;
}

function tokensOf(text: string): Token[] | undefined {
  const tokens: Token[] = [];
  let position = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) position = pattern.lastIndex;
    return match;
  };
  while (position < text.length) {
    if (take(SPACE)) continue;
    if (/^@['"]/.test(text.slice(position, position + 2))) {
      const match = take(HERE_STRING);
      if (!match) return undefined;
      tokens.push({ value: `${match[2] ?? ''}\n`, isLiteral: false, isString: true });
      continue;
    }
    const operator = take(OPERATOR)?.[0];
    const pieces: string[] = [];
    if (!operator) for (let piece; (piece = take(PIECE)?.[0]);) pieces.push(piece);
    const token = operator ?? wordOf(pieces);
    if (!token) return undefined;
    tokens.push(token);
  }
  return tokens;
}

function wordOf(pieces: readonly string[]): Term | undefined {
  const isQuoted = (piece: string): boolean => /^['‘’"“”]/.test(piece);
  // Quotes nest inside "$(…)", so where such a string ends is not known. A here-string starts a word.
  const isUnclear = (piece: string, index: number): boolean =>
    isQuoted(piece)
      ? /^["“”]/.test(piece) && piece.lastIndexOf('$(') > piece.lastIndexOf(')')
      : piece.endsWith('@') && index < pieces.length - 1;
  if (pieces.length === 0 || pieces.some(isUnclear)) return undefined;
  return {
    value: pieces.map((piece) => (isQuoted(piece) ? piece.slice(1, -1) : piece)).join(''),
    isLiteral: pieces.every((piece) => /^['‘’]/.test(piece) || !/[$`*?,]/.test(piece)),
    isString: isQuoted(pieces[0]!),
  };
}
