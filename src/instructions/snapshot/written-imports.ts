// Finds `@path` where an agent takes no notice of Markdown. For the others, see markdown-imports.ts.
import { blankOut, CODE_SPAN, COMMENT, lineFinder, type ProseSource } from './prose.ts';

export interface WrittenImport {
  line: number;
  written: string;
  /** False where what surrounds the `@` keeps the agent from seeing it. */
  isRecognised: boolean;
  /** Followed by the agent, though hardly meant as an import: no fault where it names no file. */
  isIncidental?: boolean;
}

/** C19. A command's text is searched as it stands, with its code and comments. */
export function attachedFiles({ lines, spans }: ProseSource): WrittenImport[] {
  return spans.flatMap(({ kind, lineStart, lineEnd }) => {
    const text = lines.slice(lineStart - 1, lineEnd).join('\n');
    if (kind === 'front matter' || !text.includes('@')) return [];
    const lineAt = lineFinder(text, lineStart);
    const prose = kind === 'code' || kind === 'comment' ? '' : blankOut(blankOut(text, CODE_SPAN), COMMENT);
    return [...text.matchAll(/(?<=^|\s)@(?:"([^"\n]{1,500})"|([^\s#]*\w))/g)].map(
      ({ 1: quoted, 2: bare, index }) => ({
        line: lineAt(index),
        written: quoted ?? bare!,
        isRecognised: true,
        isIncidental: prose[index] !== '@',
      }),
    );
  });
}

/** G7. Gemini knows no Markdown: any two equal runs of backticks protect what lies between. */
export function geminiImports({ lines, hasByteOrderMark }: ProseSource): WrittenImport[] {
  const text = lines.join('\n');
  if (!text.includes('@')) return [];
  const lineAt = lineFinder(text, 1);
  const visible = blankOut(text, /(`{1,20})[^]*?\1/g, '`');
  return Array.from(
    visible.matchAll(/(?<=^|[ \t\n])([*_[("']{0,4}|[^ \t\n]{0,100}[^\S \t\n])@([A-Za-z./~][^ \t\n]*)/g),
    (match) => ({
      line: lineAt(match.index),
      written: text.slice(match.index + match[1]!.length + 1, match.index + match[0].length),
      isRecognised: match[1] === '' && !match[2]!.startsWith('~') && !(hasByteOrderMark && match.index === 0),
    }),
  );
}

/** P5. Only fences and code spans protect, and a path needs a dot or a slash. */
export function copilotImports({ lines }: ProseSource): WrittenImport[] {
  if (!lines.some((line) => line.includes('@'))) return [];
  let fence: string | undefined;
  return lines.flatMap((text, index) => {
    const marks = /^\s*(`{3,}|~{3,})/.exec(text)?.[1];
    if (fence === undefined) fence = marks;
    else if (marks?.startsWith(fence)) fence = undefined;
    if (fence !== undefined || !text.includes('@')) return [];
    return [...blankOut(text, CODE_SPAN).matchAll(/(?<!\w)@([^\s~/]\S*)/g)]
      .map(([, word]) => word!.replace(/[.,;:!?)\]}"']{1,20}$/, ''))
      .filter((written) => /[./]/.test(written))
      .map((written) => ({ line: index + 1, written, isRecognised: true }));
  });
}
