import type { Span } from '../../instructions/queries/answers.ts';

export function holdsLine(
  { lineStart, lineEnd }: Pick<Span, 'lineStart' | 'lineEnd'>,
  line: number | undefined,
): boolean {
  return line !== undefined && lineStart <= line && line <= lineEnd;
}
