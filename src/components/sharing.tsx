import type { JSX } from 'preact';
import type { ReportData } from '../model/report.ts';
import { describeRedaction } from '../output/wording/report.ts';
import { Text } from './Text.tsx';

export function Removed({ report }: { report: ReportData }): JSX.Element {
  const { masked, withheld } = describeRedaction(report);
  return (
    <>
      {report.redaction.contentIncluded && (
        <p>
          <b>This report holds content.</b> It was made with <code>--include-content</code>, so prompts,
          answers and what tools read and printed are in it. Only secrets and personal data that match a rule
          are masked.
        </p>
      )}
      <p>
        <b>Withheld:</b> {withheld}.
      </p>
      <p>
        <b>Masked:</b> {masked}.
      </p>
      {report.redaction.messagesOmitted && <p>Error text was left out; only codes and structure remain.</p>}
    </>
  );
}

export function TextList({ texts }: { texts: string[] }): JSX.Element {
  return (
    <ul class="texts">
      {texts.map((text) => (
        <li>
          <Text of={text} />
        </li>
      ))}
    </ul>
  );
}

export function ServedSharing({ report }: { report: ReportData }): JSX.Element {
  return (
    <section aria-labelledby="sharing">
      <h2 id="sharing">Check before sharing</h2>
      <div class="card">
        <p>
          <b>Share the saved report, not this page.</b> A served page can hold the text of personal
          instruction files. <b>Save report</b> gives the file that the command writes, which lists the free
          text that it kept and can be printed.
        </p>
        <Removed report={report} />
      </div>
    </section>
  );
}
