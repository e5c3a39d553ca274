import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { StatusMark } from '../../../components/story/StoryLine.tsx';
import { Text } from '../../../components/Text.tsx';
import { UnderWay } from '../../../components/under-way.ts';
import type { Run } from '../../../model/report.ts';
import { STATUS_WORDS } from '../../../output/wording/report.ts';

/** The story's last line, unless the run just ended well. */
export function Ending({ run }: { run: Run }): JSX.Element | null {
  if (useContext(UnderWay).has(run)) return <p class="story-ending status is-running">Under way</p>;
  if (run.outcome === 'ok') return null;
  return (
    <p class="story-ending">
      <StatusMark look={run.outcome} words={STATUS_WORDS[run.outcome]} />{' '}
      {run.diagnosis && <Text of={run.diagnosis.finding} />}
    </p>
  );
}
