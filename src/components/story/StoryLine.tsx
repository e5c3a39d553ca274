import type { JSX } from 'preact';
import { formatCount } from '../../common/units.ts';
import { describeLines, type Line, type LineCounts, type Mark } from '../../output/wording/story.ts';
import { Text } from '../Text.tsx';

/** The spaces keep its parts apart for a screen reader, and in copied text. */
export function StoryLine({ verb, object, lines, rounds, status, detail }: Line): JSX.Element {
  return (
    <>
      <span class="verb">
        <Text of={verb} />
      </span>{' '}
      {object && (
        <code>
          <Text of={object} />
        </code>
      )}{' '}
      <Lines {...lines} /> {rounds && <b class="rounds">×{formatCount(rounds)}</b>}{' '}
      {status && <StatusMark {...status} />}{' '}
      {detail && (
        <span class="detail">
          <Text of={detail} />
        </span>
      )}
    </>
  );
}

export function Lines(counts: LineCounts): JSX.Element | null {
  const [added, removed] = describeLines(counts);
  if (!added && !removed) return null;
  return (
    <span class="line-counts">
      {added && <span class="is-ok">{added}</span>} {removed && <span class="is-failed">{removed}</span>}
    </span>
  );
}

export function StatusMark({ look, words }: Mark): JSX.Element {
  return <span class={`status is-${look}`}>{words}</span>;
}
