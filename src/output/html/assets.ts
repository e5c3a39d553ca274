import type { Report } from '../../model/report.ts';

interface Asset {
  text: string;
  /** The source expression that allows the text in a Content Security Policy. */
  hash: string;
}

export interface Assets {
  style: Asset;
  /** Absent from a page without the viewer. */
  script?: Asset;
}

/** The debugger, the Markdown parser and the grammars are large, so only a report that uses them has them. */
export async function assetsFor({ instructions, redaction, runs }: Report): Promise<Assets> {
  const hasNothingToView =
    !instructions && runs.length < 2 && !runs[0]?.sources.length && !runs[0]?.steps.length;
  if (hasNothingToView) return styleAlone();
  return (await (instructions || redaction.contentIncluded ? import('#full-assets') : import('#assets')))
    .default;
}

export async function styleAlone(): Promise<Assets> {
  return { style: (await import('#assets')).default.style };
}
