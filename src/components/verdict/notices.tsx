import type { JSX } from 'preact';
import { describeBaseline } from '../../output/wording/comparison.ts';
import type { EvidenceOwner } from '../../report/embedding.ts';
import type { ReportData } from '../../model/report.ts';
import { CONTENT_WARNING, describeCompleteness } from '../../output/wording/report.ts';

export function Notices({ report }: { report: ReportData }): JSX.Element {
  // In a browser, evidence that nothing has shown yet is still packed.
  const hasImage = ({ evidence }: Partial<EvidenceOwner>): boolean | undefined =>
    evidence?.some(({ type }) => type === 'image');
  return (
    <>
      {report.redaction.contentIncluded && (
        <p class="notice">
          <b>Warning:</b> {CONTENT_WARNING}
        </p>
      )}
      {report.runs.some((run) => hasImage(run) || run.steps.some(hasImage)) && (
        <p class="notice">
          <b>Warning:</b> This report includes screenshots, and nothing in them is masked.
        </p>
      )}
    </>
  );
}

export function BaselineNotice({ report }: { report: ReportData }): JSX.Element | null {
  const text = describeBaseline(report);
  return text ? <p class={report.baseline?.status === 'missing' ? 'note' : 'notice'}>{text}</p> : null;
}

export function CompletenessLink({ report }: { report: ReportData }): JSX.Element {
  return (
    <a href="#completeness" class={report.complete ? undefined : 'status is-unfinished'}>
      {describeCompleteness(report)}
    </a>
  );
}
