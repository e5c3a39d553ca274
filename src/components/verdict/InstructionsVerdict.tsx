import type { JSX } from 'preact';
import { describeDiagnostics, describeEmbedding, describePlace } from '../../output/wording/instructions.ts';
import { Sentence } from '../Sentence.tsx';
import { SEVERITY_LOOKS } from '../severity.ts';
import { ViewerLink } from '../ViewerLink.tsx';
import { Notices } from './notices.tsx';
import type { VerdictProps } from './Verdict.tsx';

/** Leads with the first error in the instruction files, or else with what each agent is sent. */
export function InstructionsVerdict({ report, stacks, isServed, isWaiting }: VerdictProps): JSX.Element {
  const instructions = report.instructions!;
  const [worst] = instructions.diagnostics;
  const error = worst?.severity === 'error' ? worst : undefined;
  const look = worst && worst.severity !== 'note' ? SEVERITY_LOOKS[worst.severity] : 'ok';
  const isPending = isWaiting && look === 'ok';
  return (
    <header class={`verdict is-${isPending ? 'pending' : look}`}>
      <p class="verdict-line">
        <strong>
          <span class="status">{isPending ? 'No runs' : describeDiagnostics(instructions.diagnostics)}</span>
        </strong>{' '}
        <span>
          {isServed
            ? 'This page can hold the text of personal instruction files.'
            : describeEmbedding(instructions)}
        </span>
      </p>
      <h1>
        {/* The debugger writes here when the reader changes the context. */}
        {!error && <span id="headline-now" />}
        <span class="as-opened">
          {error?.path ?? describePlace(instructions.context)}:{' '}
          <span>
            <Sentence of={error?.message ?? `${stacks.map((stack) => stack.headline).join('; ')}.`} />
          </span>
        </span>
      </h1>
      {error && (
        <p class="advice">
          {error.fix && <Sentence of={error.fix} />}{' '}
          <ViewerLink to={{ mode: 'diagnostics' }}>See the diagnostics</ViewerLink>
        </p>
      )}
      <Notices report={report} />
    </header>
  );
}
