import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from './Dialog.tsx';
import { IconButton } from './IconButton.tsx';
import type { KeyList } from './key-lists.ts';
import { useShortcuts } from './shortcuts.ts';

export function Help({ of }: { of: KeyList }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  useShortcuts({ '?': () => setOpen(true) });
  return (
    <>
      <IconButton icon="help" label="Keyboard shortcuts" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <div class="shortcuts" tabIndex={0}>
            {Object.entries(of).map(([group, shortcuts]) => (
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
