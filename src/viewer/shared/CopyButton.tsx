import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from './Dialog.tsx';

const CONFIRMATION_MS = 1600;

export function CopyButton({ label, text }: { label: string; text: () => string }): JSX.Element {
  const [state, setState] = useState<'idle' | 'copied' | 'refused'>('idle');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setState('copied');
      setTimeout(() => setState('idle'), CONFIRMATION_MS);
    } catch {
      // Plain http, as on many CI servers, has no clipboard.
      setState('refused');
    }
  };
  return (
    <span class="copy">
      <button onClick={copy}>{label}</button>
      <span role="status">{state === 'copied' && 'Copied'}</span>
      {state === 'refused' && (
        <Dialog title="Copy this text" onClose={() => setState('idle')}>
          <textarea
            readOnly
            autofocus
            aria-label={label}
            value={text()}
            onFocus={(event) => event.currentTarget.select()}
          />
        </Dialog>
      )}
    </span>
  );
}
