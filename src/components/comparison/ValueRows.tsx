import type { JSX } from 'preact';
import type { ComparedValue } from '../../model/comparison.ts';
import { Text } from '../Text.tsx';
import { splitAtDifference } from './differing-part.ts';
import { groupValues } from './value-groups.ts';

interface Props {
  of: readonly ComparedValue[];
  /** Of a step that one run lacks, so that the other side has nothing to say. */
  isLone?: boolean;
}

export function ValueRows({ of, isLone }: Props): JSX.Element {
  const none = !isLone && <span class="absent">none recorded</span>;
  return (
    <>
      {groupValues(of).map(({ title, values }) => (
        <>
          {title && (
            <tr class="value value-title">
              <th scope="row">
                <Text of={title} />
              </th>
              <td class="good" />
              <td class="bad" />
            </tr>
          )}
          {values.map(({ label, good, bad }) => (
            <tr class={title ? 'value value-member' : 'value'}>
              <th scope="row">
                <Text of={label} />
              </th>
              <td class="good">{good === undefined ? none : <Marked text={good} against={bad} />}</td>
              <td class="bad">{bad === undefined ? none : <Marked text={bad} against={good} />}</td>
            </tr>
          ))}
        </>
      ))}
    </>
  );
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
