import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../shared/Dialog.tsx';
import { IconButton } from '../shared/IconButton.tsx';
import { useShortcuts } from '../shared/shortcuts.ts';

const SHORTCUTS: Record<string, [keys: string[], action: string][]> = {
  Anywhere: [
    [['1', '2'], 'Replay, or tree and timeline'],
    [['f'], 'Go to the failure'],
    [['[', ']'], 'Previous or next run'],
    [['/'], 'Search'],
    [['Enter', 'Shift+Enter'], 'Next or previous hit'],
    [['i'], 'Show or hide the inspector'],
    [['Esc'], 'Close the inspector'],
    [['?'], 'This list'],
  ],
  Replay: [
    [['Space'], 'Play or pause'],
    [['←', '→'], 'Previous or next step'],
  ],
  'Tree and timeline': [
    [['↑', '↓', 'k', 'j'], 'Previous or next row'],
    [['←', '→'], 'Fold or unfold a row'],
    [['x'], 'Show or group identical retries'],
    [['e', 'c'], 'Expand or collapse all'],
    [['+', '-', '0'], 'Zoom in, out, or to fit'],
    [['<', '>'], 'Pan the timeline'],
  ],
};

export function Help(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  useShortcuts({ '?': () => setOpen(true) });
  return (
    <>
      <IconButton icon="help" label="Keyboard shortcuts" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <div class="shortcuts" tabIndex={0}>
            {Object.entries(SHORTCUTS).map(([group, shortcuts]) => (
              <>
                <h3>{group}</h3>
                <dl>
                  {shortcuts.map(([keys, action]) => (
                    <div>
                      <dt>
                        {keys.map((key) => (
                          <kbd>{key}</kbd>
                        ))}
                      </dt>
                      <dd>{action}</dd>
                    </div>
                  ))}
                </dl>
              </>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
