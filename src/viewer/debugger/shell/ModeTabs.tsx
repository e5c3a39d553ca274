import type { JSX } from 'preact';
import { formatCount } from '../../../common/units.ts';
import { useShortcuts } from '../../shared/shortcuts.ts';
import { Tabs } from '../../shared/Tabs.tsx';
import { MODES, useInquiry } from '../inquiry.ts';
import { follow } from '../parts/Go.tsx';

export function ModeTabs(): JSX.Element {
  const inquiry = useInquiry();
  const { mode, navigate, instructions } = inquiry;
  const { length } = instructions.diagnostics;
  const titles = Object.fromEntries(
    MODES.map((each) => [each, each[0]!.toUpperCase() + each.slice(1)]),
  ) as Record<typeof mode, string>;
  if (length > 0) titles.diagnostics += ` (${formatCount(length)})`;
  useShortcuts(
    Object.fromEntries(MODES.map((each, index) => [index + 1, () => follow(inquiry, { mode: each })])),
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
