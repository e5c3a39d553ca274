import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { StatusMark } from '../../../components/story/StoryLine.tsx';
import { UnderWay } from '../../../components/under-way.ts';
import type { Run } from '../../../model/report.ts';

const ENDINGS: Partial<Record<Run['outcome'], string>> = {
  failed: 'The run failed',
  stopped: 'The run stopped',
  unknown: 'No ending is recorded',
};

/** The story's last line, unless the run just ended well or its end `isTold` already. The verdict has the reason. */
export function Ending({ run, isTold }: { run: Run; isTold: boolean }): JSX.Element | null {
  const { outcome, test, trial } = run;
  if (useContext(UnderWay).has(run)) return <p class="story-ending status is-running">Under way</p>;
  const words = test
    ? `${trial ? 'Graded as' : 'Its test'} ${test.status}`
    : !trial && !isTold && ENDINGS[outcome];
  if (!words) return null;
  return (
    <p class="story-ending">
      <StatusMark look={outcome} words={words} />
    </p>
  );
}
