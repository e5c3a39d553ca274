import type { JSX } from 'preact';
import { formatCount } from '../../../model/units.ts';
import { handleKey } from '../../shared/shortcuts.ts';
import { MODES, useInquiry } from '../inquiry.ts';

export function ModeTabs(): JSX.Element {
  const { mode, navigate, instructions } = useInquiry();
  const { length: diagnosticCount } = instructions.diagnostics;
  const move = (by: number) => (): void => {
    const next = MODES.at((MODES.indexOf(mode) + by) % MODES.length);
    navigate({ mode: next });
    document.getElementById(`mode-${next}`)?.focus();
  };
  return (
    <div class="pane-head">
      <div
        class="tabs mode-tabs"
        role="tablist"
        aria-label="Mode"
        onKeyDown={(event) => handleKey(event, { ArrowLeft: move(-1), ArrowRight: move(1) })}
      >
        {MODES.map((each) => (
          <button
            role="tab"
            id={`mode-${each}`}
            aria-selected={each === mode}
            aria-controls="mode"
            tabIndex={each === mode ? 0 : -1}
            onClick={() => navigate({ mode: each })}
          >
            {each[0]!.toUpperCase() + each.slice(1)}
            {each === 'diagnostics' && diagnosticCount > 0 && ` (${formatCount(diagnosticCount)})`}
          </button>
        ))}
      </div>
    </div>
  );
}
