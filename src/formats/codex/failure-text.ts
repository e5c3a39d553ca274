const KEPT_AT_EACH_END = 10_000;
const REJECTION = /Rejected\(\\?"([^]*?)\\?"\)/;
/** A rule's refusal quotes the whole command, which is content. */
const QUOTED_COMMAND = /^`[^]*` (?=rejected)/;

/** What to keep of the output of a call that failed or was refused. */
export function failureText(
  output: string,
  status: 'failed' | 'refused',
  cwd: string | undefined,
): string | undefined {
  const text = bounded(status === 'refused' ? reasonIn(output) : output).trim();
  return text === '' ? undefined : detached(withoutFolder(text, cwd));
}

/** A slice keeps the whole of its string in memory; a copy does not. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

function reasonIn(output: string): string {
  const reason = REJECTION.exec(output)?.[1] ?? output.replace(/^Script error:\n/, '');
  return reason.replace(QUOTED_COMMAND, 'The command was ');
}

/** Cuts only at line ends, since half of a secret would no longer be recognised. */
function bounded(text: string): string {
  if (text.length <= 2 * KEPT_AT_EACH_END) return text;
  const headEnd = text.lastIndexOf('\n', KEPT_AT_EACH_END) + 1;
  const tailStart = text.indexOf('\n', text.length - KEPT_AT_EACH_END);
  return `${text.slice(0, headEnd)}[long output left out]${tailStart < 0 ? '' : text.slice(tailStart)}`;
}

function withoutFolder(text: string, cwd: string | undefined): string {
  const folder = cwd?.replace(/[\\/]$/, '');
  if (!folder) return text;
  const escaped = folder.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const mention = new RegExp(
    String.raw`(?<![\w./-])(?:file://)?${escaped}(?:([\\/])(?=[\w.])|(?![\w.-]))`,
    'g',
  );
  return text.replace(mention, (_, separator?: string) => (separator ? '' : '.'));
}
