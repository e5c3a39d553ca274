import { InputError } from '../common/error.ts';
import type { Report } from '../model/report.ts';
import type { Stack } from './instructions/stacks.ts';
import { toDiffJson } from './diff-json.ts';
import { toJson } from './json.ts';
import { toDiffMarkdown } from './markdown/diff.ts';
import { toMarkdown } from './markdown/index.ts';

export const OUTPUT_FORMATS = ['html', 'json', 'markdown'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** The same report and version give the same text. */
export async function renderReport(report: Report, format: OutputFormat = 'html'): Promise<string> {
  return (await reportPieces(report, format)).join('');
}

/** For a writer that need not join them. */
export async function reportPieces(report: Report, format: OutputFormat): Promise<string[]> {
  switch (format) {
    case 'html':
      // Loaded on demand: the page renderer is most of the start-up time.
      return (await import('./html/index.ts')).toHtmlPieces(report, await stacksIn(report));
    case 'json':
      return [toJson(report)];
    case 'markdown':
      return [toMarkdown(report, await stacksIn(report))];
    default:
      throw new InputError(`The format must be one of ${OUTPUT_FORMATS.join(', ')}.`);
  }
}

/** A page that lies beside an index, and links to it. */
export async function renderListedReport(report: Report, indexLink: string): Promise<string> {
  const { toHtmlPieces } = await import('./html/index.ts');
  return (await toHtmlPieces(report, await stacksIn(report), indexLink)).join('');
}

/** Of a report whose runs were compared. */
export async function diffPieces(report: Report, format: OutputFormat): Promise<string[]> {
  if (format === 'html') return (await import('./html/index.ts')).toDiffHtmlPieces(report);
  return [format === 'json' ? toDiffJson(report) : toDiffMarkdown(report)];
}

async function stacksIn({ instructions, runs }: Report): Promise<Stack[]> {
  return instructions ? (await import('./instructions/stacks.ts')).stacksOf(instructions, runs) : [];
}
