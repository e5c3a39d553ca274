import type { JSX } from 'preact';
import { capitalised, formatCount } from '../../../common/units.ts';
import { useShortcuts } from '../../shared/shortcuts.ts';
import { Tabs } from '../../shared/Tabs.tsx';
import { MODES, useDebugger } from '../state.ts';
import { follow } from '../parts/links.tsx';

export function ModeTabs(): JSX.Element {
  const state = useDebugger();
  const { mode, navigate, instructions } = state;
  const { length } = instructions.diagnostics;
  const titles = Object.fromEntries(MODES.map((each) => [each, capitalised(each)])) as Record<
    typeof mode,
    string
  >;
  if (length > 0) titles.diagnostics += ` (${formatCount(length)})`;
  useShortcuts(
    Object.fromEntries(MODES.map((each, index) => [index + 1, () => follow(state, { mode: each })])),
  );
  return (
    <div class="pane-head">
      <Tabs
        label="Mode"
        class="tabs mode-tabs"
        idPrefix="mode"
        controls="mode"
        titles={titles}
        selected={mode}
        onSelect={(next) => navigate({ mode: next })}
      />
    </div>
  );
}
