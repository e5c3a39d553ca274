import type { ReportData, Run, Source } from '../../model/report.ts';
import { describeCompleteness, runFacts } from '../wording/report.ts';
import { verdictOfRun } from '../wording/verdict.ts';
import { diagnosisBlocks, factList } from './diagnosis.ts';
import { verdictBlocks } from './verdict.ts';

/** One run's verdict and diagnosed step, short enough to quote in a reply. */
export function diagnosisAsMarkdown(report: ReportData, run: Run): string {
  const sources = sourcesOf(report, run);
  const blocks = [
    ...verdictBlocks(run, verdictOfRun(run)),
    factList(runFacts(run)),
    describeCompleteness({ sources, complete: sources.every(({ problems }) => problems.length === 0) }),
    ...diagnosisBlocks(run),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** The run's own files, without the starts and ends that another run in them lacks. */
function sourcesOf({ sources, runs }: ReportData, run: Run): Source[] {
  return sources
    .filter(({ path }) => run.sources.includes(path))
    .map((file) => {
      const linesOf = ({ steps }: Run): number[] =>
        steps.flatMap(({ source }) => (source?.path === file.path ? source.line : []));
      const others = new Set<number | undefined>(runs.flatMap(linesOf));
      for (const line of linesOf(run)) others.delete(line);
      const problems = file.problems.filter(
        ({ code, line }) => !(code.startsWith('missing-') && others.has(line)),
      );
      return { ...file, problems };
    });
}
