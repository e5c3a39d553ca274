import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Live } from './connection.ts';
import { refresh, saveReport } from './requests.ts';

const NOTES_SHOWN = 5;

const LINKS: Record<Live['link'], { look: string; word: string; detail: string }> = {
  connecting: { look: 'pending', word: 'Connecting', detail: '' },
  connected: { look: 'running', word: 'Live', detail: 'Changes appear as they are written.' },
  paused: { look: 'pending', word: 'Paused', detail: 'It catches up when this tab is shown.' },
  gone: {
    look: 'flagged',
    word: 'The server is gone',
    detail: 'This is the last that it sent. The page reconnects by itself.',
  },
};

interface Props {
  live: Live;
  isFollowing: boolean;
  onToggleFollow: () => void;
}

export function LiveBar({ live: { link, status }, isFollowing, onToggleFollow }: Props): JSX.Element {
  const [failure, setFailure] = useState<string>();
  const { look, word, detail } = LINKS[link];
  const { notes } = status;
  return (
    <section class={`live-bar is-${look}`} aria-label="Live view">
      <p role="status">
        <span class="status">{word}</span> <small>{detail}</small>
      </p>
      <label>
        <input type="checkbox" role="switch" checked={isFollowing} onChange={onToggleFollow} />
        Follow
      </label>
      <Request label="Refresh" send={refresh} failed="Nothing was refreshed." onFailure={setFailure} />
      <Request
        label="Save report"
        send={saveReport}
        failed="The report was not saved."
        onFailure={setFailure}
      />
      {notes.length > 0 && (
        <ul>
          {notes.slice(0, NOTES_SHOWN).map((note) => (
            <li>{note}</li>
          ))}
          {notes.length > NOTES_SHOWN && <li>And {notes.length - NOTES_SHOWN} more.</li>}
        </ul>
      )}
      {failure && (
        <p class="notice" role="alert">
          {failure} <button onClick={() => setFailure(undefined)}>Dismiss</button>
        </p>
      )}
    </section>
  );
}

interface RequestProps {
  label: string;
  send: () => Promise<void>;
  failed: string;
  onFailure: (sentence: string | undefined) => void;
}

function Request({ label, send, failed, onFailure }: RequestProps): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const click = async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    onFailure(undefined);
    await send().catch((error: Error) => onFailure(`${failed} ${error.message}`));
    setBusy(false);
  };
  return (
    <button aria-disabled={isBusy} onClick={click}>
      {label}
    </button>
  );
}
