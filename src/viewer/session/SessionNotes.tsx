import type { JSX } from 'preact';
import { Text } from '../../components/Text.tsx';
import { isContextOf } from '../../instructions/session/overlay.ts';
import { summarizeSession } from '../../instructions/session/summary.ts';
import { useDebugger } from '../debugger/state.ts';
import { NavigateButton } from '../debugger/parts/links.tsx';
import { addressOfSession } from './sessions.ts';

/** Says what the debugger's answers rest on while a session is selected. */
export function SessionNotes(): JSX.Element | null {
  const { history, context } = useDebugger();
  if (!history) return null;
  if (!isContextOf(history, context)) {
    return (
      <p class="session-notes">
        Predicted: this agent, workdir or command is not the session's.{' '}
        <NavigateButton class="inline-link" to={{ ...addressOfSession(history.run.id), command: '' }}>
          Show what the session got
        </NavigateButton>
      </p>
    );
  }
  const { basis, notes } = summarizeSession(history);
  return (
    <div class="session-notes">
      <p>What the main agent got over the whole session. {basis}</p>
      {notes.length > 0 && (
        <ul>
          {notes.map((note) => (
            <li>
              <Text of={note} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
