import type { JSX } from 'preact';
import { Text } from '../../components/Text.tsx';
import { isTroubled } from '../../report/tree.ts';
import { formatCount, plural } from '../../common/units.ts';
import {
  describeDuration,
  describeTurnTokens,
  firstLine,
  lookOf,
  shortName,
  STATUS_WORDS,
} from '../../output/wording/report.ts';
import { PHASE_WORDS, replayOf } from '../frames.ts';
import type { RunModel } from '../run-model.ts';
import type { Slot } from '../shared/VirtualList.tsx';
import { Bars } from '../timeline/Bars.tsx';
import type { Viewport } from '../timeline/viewport.ts';
import { countsBelow, type CountsBelow } from './counts-below.ts';
import type { StepRowData } from './rows.ts';

/** Deeper rows stay at this indent and state their level, so that they remain in sight. */
const DEEPEST_INDENT = 10;

interface Props {
  model: RunModel;
  row: StepRowData;
  slot: Slot;
  frame?: number;
  viewport?: Viewport;
  isSelected: boolean;
  /** Shown only as the way to a search hit. */
  isContext: boolean;
  onSelect: () => void;
  onToggle: () => void;
  onToggleRetries: () => void;
}

export function StepRow(props: Props): JSX.Element {
  const { model, row, slot, frame, viewport } = props;
  const { index, isOpen, retries } = row;
  const step = model.steps[index]!;
  const depth = model.tree.depths[index]!;
  const phase = frame === undefined ? 'ended' : replayOf(model).phaseOf(index, frame);
  const hasEnded = phase === 'ended';
  const later = `Later: ${STATUS_WORDS[lookOf(step)]}`;
  // A step with a message says what is to come on the message's line.
  const remarks = hasEnded
    ? [step.warning, describeTurnTokens(step), step.summary]
    : [isTroubled(step) && !step.message && later];
  const remark = remarks.filter(Boolean).join(' · ');

  return (
    <div
      id={slot.id}
      style={indented(slot, depth)}
      class={`step-row is-${hasEnded ? lookOf(step) : phase}${props.isContext ? ' is-context' : ''}`}
      role="treeitem"
      aria-level={depth + 1}
      aria-expanded={isOpen}
      aria-selected={props.isSelected}
      onClick={props.onSelect}
      onDblClick={isOpen === undefined ? undefined : props.onToggle}
    >
      <div class="row-text">
        <p>
          <span
            class="twisty"
            onClick={isOpen === undefined ? undefined : only(props.onToggle)}
            onDblClick={only()}
          />
          <span class="status">{hasEnded ? STATUS_WORDS[lookOf(step)] : PHASE_WORDS[phase]}</span>{' '}
          <span class="step-name" title={step.name}>
            <Text of={shortName(step)} />
          </span>{' '}
          {retries && (
            <span
              class="tag retries"
              title={retries.isGrouped ? 'Show each' : 'Group them'}
              onClick={only(props.onToggleRetries)}
            >
              {retries.isGrouped ? `×${formatCount(retries.members.length)}` : 'repeat'}
            </span>
          )}{' '}
          {isOpen === false && hasEnded && <Hidden {...countsBelow(model, index)} />}{' '}
          {depth > DEEPEST_INDENT && <span class="tag">level {formatCount(depth + 1)}</span>}{' '}
          <span class="step-summary" title={remark}>
            <span>
              <Text of={remark} />
            </span>
          </span>{' '}
          <span class="step-duration">{hasEnded && describeDuration(step)}</span>
        </p>
        {step.message && hasEnded && (
          <p class="row-message" title={step.message}>
            <Text of={firstLine(step.message)} />
          </p>
        )}
        {step.message && !hasEnded && <p class="row-message row-later">{later}</p>}
      </div>
      {viewport && (
        <Bars {...{ model, frame, viewport }} indexes={retries?.isGrouped ? retries.members : [index]} />
      )}
    </div>
  );
}

export function GapRow({ gap, depth, slot }: { gap: string; depth: number; slot: Slot }): JSX.Element {
  return (
    <div
      id={slot.id}
      style={indented(slot, depth)}
      class="step-row gap-row is-unfinished"
      role="treeitem"
      aria-level={depth + 1}
      aria-selected={false}
    >
      <div class="row-text">
        <p>
          <span class="twisty" />
          <span class="status">Gap</span> <span class="step-name">Records may be missing here</span>
        </p>
        <p class="row-message" title={gap}>
          {gap}
        </p>
      </div>
    </div>
  );
}

/** A folded row admits the worst that it hides. */
function Hidden({ failed, troubled, gaps }: CountsBelow): JSX.Element {
  return (
    <>
      {failed > 0 && <span class="tag is-failed">{formatCount(failed)} failed below</span>}
      {failed === 0 && troubled > 0 && <span class="tag is-held">{formatCount(troubled)} not OK below</span>}
      {gaps > 0 && <span class="tag is-unfinished">{plural(gaps, 'gap')} below</span>}
    </>
  );
}

function indented({ style }: Slot, depth: number): Record<string, string | number> {
  return { ...style, '--depth': Math.min(depth, DEEPEST_INDENT) };
}

/** A handler that keeps the click from the row. */
function only(action?: () => void): (event: Event) => void {
  return (event) => {
    event.stopPropagation();
    action?.();
  };
}
