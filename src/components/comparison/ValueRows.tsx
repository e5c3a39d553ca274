import type { JSX } from 'preact';
import type { ComparedValue } from '../../model/comparison.ts';
import { Text } from '../Text.tsx';
import { splitAtDifference } from './differing-part.ts';

export function ValueRows({ of }: { of: readonly ComparedValue[] }): JSX.Element {
  return (
    <>
      {of.map(({ label, good, bad }) => (
        <tr class="value">
          <th scope="row">
            <Text of={label} />
          </th>
          <td class="good">{good === undefined ? <None /> : <Marked text={good} against={bad} />}</td>
          <td class="bad">{bad === undefined ? <None /> : <Marked text={bad} against={good} />}</td>
        </tr>
      ))}
    </>
  );
}

function None(): JSX.Element {
  return <span class="absent">none recorded</span>;
}

export function Marked({ text, against }: { text: string; against: string | undefined }): JSX.Element {
  if (against === undefined) return <Text of={text} />;
  const [start, differing, end] = splitAtDifference(text, against);
  return (
    <>
      <Text of={start} />
      {differing && (
        <mark>
          <Text of={differing} />
        </mark>
      )}
      <Text of={end} />
    </>
  );
}
