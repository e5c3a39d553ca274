/* The text of a story, in a report that has content. */
import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { plural } from '../../../common/units.ts';
import { ContentView } from '../../../components/EvidenceList.tsx';
import { keepStart } from '../../../components/shorten.ts';
import type { Content } from '../../../model/evidence.ts';
import type { Step } from '../../../model/report.ts';
import type { Moment } from '../../../report/story/moments.ts';

const COMMAND_CHARACTERS = 90;
const EDITS_SHOWN = 3;

export function contentsOf({ evidence }: Pick<Step, 'evidence'>, ...kinds: Content['kind'][]): Content[] {
  return evidence.filter(
    (each): each is Content => each.type === 'content' && kinds.includes(each.kind) && /\S/.test(each.text),
  );
}

/** The first line of what a shell was given. */
export function commandOf(step: Step): string | undefined {
  const command = contentsOf(step, 'input').find(({ title }) => title === 'Command');
  return command && keepStart(command.text.trim().replace(/\n[^]*/, ' …'), COMMAND_CHARACTERS);
}

/** What the model thought and said. Beside a call, a span's JSON would only repeat that call. */
export function Speech({ step, isAside }: { step: Step; isAside?: boolean }): JSX.Element | null {
  const parts: Content[] = step.call?.isPlanning
    ? contentsOf(step, 'input').map((plan) => ({ ...plan, kind: 'thinking', title: 'Plan' }))
    : contentsOf(step, 'thinking', 'answer').filter(({ syntax }) => !isAside || syntax !== 'json');
  if (parts.length === 0) return null;
  const speech = (
    <div class="speech">
      {parts.map((part) => (part.kind === 'thinking' ? <Folded of={part} /> : <Shown of={part} />))}
    </div>
  );
  return isAside ? <div class="passage-body is-aside">{speech}</div> : speech;
}

/** What is read below a line at once: a prompt, or the diffs of edits. */
export function Exchange({ moments }: { moments: readonly Moment[] }): JSX.Element | null {
  const { step, activity } = moments[0]!;
  if (activity === 'answer') return <Speech step={step} />;
  const shown = moments.slice(0, EDITS_SHOWN).flatMap(shownOf);
  if (shown.length === 0) return null;
  return (
    <div class="exchange">
      {shown.map((each) => (
        <Shown of={each} />
      ))}
      {moments.length > EDITS_SHOWN && <small>and {plural(moments.length - EDITS_SHOWN, 'more edit')}</small>}
    </div>
  );
}

function shownOf({ step, activity }: Moment): Content[] {
  if (activity === 'prompt') return contentsOf(step, 'prompt');
  return activity === 'edit' ? contentsOf(step, 'input').slice(0, 1) : [];
}

/** What a call was given and returned, as far as its line and its `Exchange` do not say it. */
export function foldedOf(moment: Moment): Content[] {
  const { step, activity } = moment;
  if (activity === 'prompt' || activity === 'answer' || (activity === 'edit' && step.status === 'ok'))
    return [];
  const shown = shownOf(moment);
  return contentsOf(step, 'prompt', step.type === 'read' ? 'output' : 'input', 'output', 'answer').filter(
    (each) => !shown.includes(each) && each.text.trim() !== commandOf(step),
  );
}

export function Shown({ of }: { of: Content }): JSX.Element {
  const View = useContext(ContentView);
  return <View {...of} />;
}

/** Nothing is rendered until it is opened. */
export function Folded({ of }: { of: Content }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const lines = of.text.trim().split('\n').length;
  return (
    <details class="folded" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{lines > 1 ? `${of.title}, ${plural(lines, 'line')}` : of.title}</summary>
      {isOpen && <Shown of={of} />}
    </details>
  );
}
