import type { JSX } from 'preact';
import type { ReportData, Source } from '../model/report.ts';
import { formatCount, plural } from '../common/units.ts';
import { describeCompleteness, describeLocation, sourceRemarks } from '../output/wording/report.ts';
import { Rest } from './Rest.tsx';

const SHOWN = 40;

export function Completeness({ report }: { report: ReportData }): JSX.Element {
  const { sources } = report;
  const problems = sources.flatMap(({ path, problems }) => problems.map((problem) => ({ path, ...problem })));
  const remarks = sources.flatMap((source) =>
    sourceRemarks(source).map((message) => ({ path: source.path, message })),
  );
  return (
    <section aria-labelledby="completeness">
      <h2 id="completeness">Completeness</h2>
      <div class="card">
        <p>{describeCompleteness(report)}</p>
        {problems.length > 0 && <Remarks items={problems} look="unfinished" />}
        {remarks.length > 0 && <Remarks items={remarks} look="unknown" />}
        {sources.length > 0 && <Sources of={sources} />}
      </div>
    </section>
  );
}

interface RemarksProps {
  items: { path: string; line?: number; message: string }[];
  look: string;
}

function Remarks({ items, look }: RemarksProps): JSX.Element {
  return (
    <>
      <ul class={`problems is-${look}`}>
        {items.slice(0, SHOWN).map((item) => (
          <li>
            <code>{describeLocation(item)}</code> {item.message}
          </li>
        ))}
      </ul>
      <Rest of={items} shown={SHOWN} />
    </>
  );
}

function Sources({ of: sources }: { of: readonly Source[] }): JSX.Element {
  return (
    <details>
      <summary>{plural(sources.length, 'file')} read</summary>
      <table class="sources">
        <tbody>
          <tr>
            <th>File</th>
            <th>Format</th>
            <th>Records</th>
            <th>Damaged</th>
          </tr>
          {sources.slice(0, SHOWN).map(({ path, format, records, damaged }) => (
            <tr>
              <td>{path}</td>
              <td>{format}</td>
              <td>{formatCount(records)}</td>
              <td>{formatCount(damaged)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {sources.length > SHOWN && <p class="absent">{plural(sources.length - SHOWN, 'more file')}</p>}
    </details>
  );
}
