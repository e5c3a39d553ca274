import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { linkTo } from '../../address.ts';
import { Dialog } from '../../shell/Dialog.tsx';
import { useInquiry } from '../inquiry.ts';

const CONFIRMATION_MS = 1600;

export function CopyLink(): JSX.Element {
  const link = linkTo(useInquiry().address);
  const [state, setState] = useState<'idle' | 'copied' | 'refused'>('idle');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setState('copied');
      setTimeout(() => setState('idle'), CONFIRMATION_MS);
    } catch {
      // Plain http has no clipboard.
      setState('refused');
    }
  };
  return (
    <span class="copy">
      <button onClick={copy}>Copy link</button>
      <span role="status">{state === 'copied' && 'Copied'}</span>
      {state === 'refused' && (
        <Dialog title="Copy this link" onClose={() => setState('idle')}>
          <textarea
            readOnly
            autofocus
            aria-label="Link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
        </Dialog>
      )}
    </span>
  );
}
