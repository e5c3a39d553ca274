import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import { unique } from '../../../common/collections.ts';
import { contextKey } from '../../../instructions/queries/catalog.ts';
import { describeStack } from '../../../output/instructions/stacks.ts';
import { describePlace } from '../../../output/wording/instructions.ts';
import type { DebuggerState } from '../state.ts';

/** Keeps the page's headline, which is plain HTML above the debugger, to the context that is shown. */
export function useHeadline({ instructions, queries, context, address }: DebuggerState): void {
  useEffect(() => {
    const slot = document.getElementById('headline-now');
    if (!slot || (contextKey(context) === contextKey(instructions.context) && !address.git)) return;
    const stacks = unique([context.agent, ...queries.agentsInUse()]).map((agent) =>
      describeStack(
        agent,
        queries.effective({ ...context, agent }).documents.filter(({ active }) => active),
      ),
    );
    render(
      <>
        {describePlace(context)}: <span>{stacks.join('; ')}.</span>
      </>,
      slot,
    );
    return () => render(null, slot);
  }, [queries, context]);
}
