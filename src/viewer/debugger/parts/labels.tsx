import type { JSX } from 'preact';
import { Sentence } from '../../../components/Sentence.tsx';
import type { Document } from '../../../instructions/queries/answers.ts';
import type { Provenance, Verdict } from '../../../instructions/resolution.ts';
import { formatBytes } from '../../../common/units.ts';
import { PROVENANCE_MEANINGS, stateOf, type Tone } from '../wording.ts';

export function State({ of }: { of: Document }): JSX.Element {
  const { word, tone } = stateOf(of);
  return <span class={`status is-${tone}`}>{word}</span>;
}

export function Activity({ isActive, otherwise }: { isActive: boolean; otherwise: string }): JSX.Element {
  return <span class={`status is-${isActive ? 'ok' : 'skipped'}`}>{isActive ? 'active' : otherwise}</span>;
}

/** A word, to which the style sheet adds a sample of its line. */
export function ProvenanceMark({ of }: { of: Provenance | undefined }): JSX.Element | null {
  if (!of) return null;
  return (
    <span class={`provenance ${of}`} title={PROVENANCE_MEANINGS[of]}>
      {of}
    </span>
  );
}

export function VerdictBox({ verdict, tone }: { verdict: Verdict; tone: Tone }): JSX.Element {
  return (
    <div class={`verdict-box is-${tone}`}>
      <strong class="status">
        <Sentence of={verdict.summary} />
      </strong>
      <p>
        <Sentence of={verdict.reason} />
      </p>
      <Fix of={verdict.fix} />
    </div>
  );
}

export function Fix({ of }: { of: string | undefined }): JSX.Element | null {
  if (!of) return null;
  return (
    <p class="fix">
      <b>Fix</b> <Sentence of={of} />
    </p>
  );
}

export function Withheld({ of }: { of: Document }): JSX.Element {
  return (
    <p class="withheld">
      The text of this file ({formatBytes(of.bytes)}) is not in the report, because it is {of.withheld}.{' '}
      <code>--include-content</code> embeds it.
    </p>
  );
}
