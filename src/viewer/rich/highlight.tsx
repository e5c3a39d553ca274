import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import {
  createCssVariablesTheme,
  createHighlighterCoreSync,
  type GrammarState,
  type HighlighterCore,
  type ThemedToken,
} from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import { grammarFor, GRAMMARS } from './languages.ts';

const LINES_PER_SLICE = 120;
const MOST_LINES = 5000;
const LONGEST_LINE = 1000;
const BOLD = 2;

/** Its colours are variables, so that one pass serves the light and the dark theme. */
const theme = createCssVariablesTheme({ name: 'report', variablePrefix: '--code-' });
let highlighter: HighlighterCore | undefined;

export function languageOf(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1);
}

/** One entry a line: plain at once, then coloured a slice at a time so that a long file never blocks. */
export function useHighlightedLines(text: string, language: string): ComponentChildren[] {
  const plain = useMemo(() => text.split('\n'), [text, language]);
  const [done, setDone] = useState({ of: plain, lines: [] as ComponentChildren[] });

  useEffect(() => {
    const lang = grammarFor(language);
    if (!lang) return;
    const colour = (lines: ComponentChildren[], grammarState?: GrammarState): void => {
      highlighter ??= createHighlighterCoreSync({
        themes: [theme],
        langs: [],
        engine: createJavaScriptRegexEngine({ forgiving: true }),
      });
      if (!grammarState) highlighter.loadLanguageSync(GRAMMARS[lang]);
      const slice = plain.slice(lines.length, lines.length + LINES_PER_SLICE).join('\n');
      const result = highlighter.codeToTokens(slice, {
        lang,
        theme: 'report',
        grammarState,
        tokenizeMaxLineLength: LONGEST_LINE,
      });
      const next = [...lines, ...result.tokens.map((tokens) => tokens.map(toNode))];
      setDone({ of: plain, lines: next });
      if (next.length < Math.min(plain.length, MOST_LINES))
        timer = setTimeout(() => colour(next, result.grammarState));
    };
    let timer = setTimeout(() => colour([]));
    return () => clearTimeout(timer);
  }, [plain]);

  return useMemo(
    () => (done.of === plain ? [...done.lines, ...plain.slice(done.lines.length)] : plain),
    [done, plain],
  );
}

function toNode({ content, color, fontStyle = 0 }: ThemedToken): ComponentChildren {
  const isBold = fontStyle > 0 && (fontStyle & BOLD) !== 0;
  if (!isBold && color === 'var(--code-foreground)') return content;
  return <span style={{ color, fontWeight: isBold ? 600 : undefined }}>{content}</span>;
}
