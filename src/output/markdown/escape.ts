// Backslashes do not stop GitHub from linking addresses, @names and #numbers, but code spans do.
const COMES_ALIVE =
  /[\\`*<>[\]|~&@#$\n]|:\/\/|www\.|:[\w+-]+:|gh-\d|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^(?:[-+=\s]|\d+[.)])/iu;
const CODE_SPAN = /(?<!`)`[^`\n]+`(?!`)/g;
const QUOTED = /(^| )"([^"`\n]+)"/g;

/** Plain where nothing in it could be read as markup; otherwise a code span. */
export function prose(text: string): string {
  return COMES_ALIVE.test(text) ? code(text) : text;
}

/** Like `prose`, but a "quoted command" becomes a code span of its own, so that it can be copied. */
export function proseWithCommands(text: string): string {
  const isRestPlain = !COMES_ALIVE.test(text.replace(QUOTED, '$1""'));
  return isRestPlain
    ? text.replace(QUOTED, (_, space: string, quoted: string) => `${space}${code(quoted)}`)
    : code(text);
}

/** Like `prose`, for a sentence of ours in which backticks mark code. */
export function proseWithCode(text: string): string {
  return COMES_ALIVE.test(text.replace(CODE_SPAN, '""')) ? code(text) : text;
}

export function code(text: string): string {
  const line = text.replaceAll('\n', ' ') || ' ';
  const fence = fenceFor(line, 1);
  const padding = /^`|`$/.test(line) ? ' ' : '';
  return `${fence}${padding}${line}${padding}${fence}`;
}

export function codeBlock(text: string, language = 'text'): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

function fenceFor(text: string, shortest: number): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  return '`'.repeat(Math.max(shortest, longestRun + 1));
}
