import type { JSX } from 'preact';
import { plural } from '../../common/units.ts';
import type { ReportData } from '../../model/report.ts';
import { nameOfRun, STATUS_WORDS } from '../../output/wording/report.ts';
import {
  firstToLookAt,
  gistOfRun,
  headlineOfSuite,
  lookOfSuite,
  remarksOnSuite,
} from '../../output/wording/suite.ts';
import type { Overview } from '../../suite/summary/index.ts';
import { Sentence } from '../Sentence.tsx';
import { Text } from '../Text.tsx';
import { BaselineNotice, CompletenessLink, Notices } from '../verdict/notices.tsx';
import { Said } from '../verdict/Remarks.tsx';
import type { Links } from './links.tsx';

interface Props extends Links {
  report: ReportData;
  suite: Overview;
  notes?: readonly string[];
}

export function SuiteVerdict({ report, suite, toRun, notes = [] }: Props): JSX.Element {
  const { attempts, rows, columns, nights } = suite;
  const look = lookOfSuite(suite);
  const first = firstToLookAt(suite)?.run;
  const gist = first && gistOfRun(first);
  const size = [
    plural(rows.length, 'task'),
    columns.length > 1 && plural(columns.length, 'variant'),
    attempts.length > rows.length && plural(attempts.length, 'run'),
    nights.length > 1 && plural(nights.length, 'night'),
  ];
  return (
    <header class={`verdict of-suite is-${look === 'ok' && !report.complete ? 'flagged' : look}`}>
      <p class="verdict-line">
        <strong>
          <span class="status">{attempts.length > 0 ? STATUS_WORDS[look] : 'No runs'}</span>
        </strong>{' '}
        {attempts.length > 0 && <span>{size.filter(Boolean).join(' · ')}</span>}{' '}
        <CompletenessLink report={report} />{' '}
        {notes.length > 0 && (
          <a href="#notes" class="status is-flagged">
            {plural(notes.length, 'note')}
          </a>
        )}
      </p>
      <h1>
        <Sentence of={headlineOfSuite(suite, report.complete)} />
      </h1>
      {remarksOnSuite(suite).map((remark) => (
        <p class={`remark is-${remark.look}`}>
          <b class="status">{remark.label}:</b> <Said {...remark} />
        </p>
      ))}
      {first && (
        <p class="remark is-failed">
          <b class="status">Look first at:</b>{' '}
          <a href={toRun(first)}>
            <Text of={nameOfRun(first)} />
          </a>
          . {gist && <Said {...gist} />}
        </p>
      )}
      <BaselineNotice report={report} />
      <Notices report={report} />
    </header>
  );
}
