import type { JSX } from 'preact';
import { formatCount } from '../../../model/units.ts';
import { Tabs } from '../../shared/Tabs.tsx';
import { MODES, useInquiry } from '../inquiry.ts';

export function ModeTabs(): JSX.Element {
  const { mode, navigate, instructions } = useInquiry();
  const { length } = instructions.diagnostics;
  const titles = Object.fromEntries(
    MODES.map((each) => [each, each[0]!.toUpperCase() + each.slice(1)]),
  ) as Record<typeof mode, string>;
  if (length > 0) titles.diagnostics += ` (${formatCount(length)})`;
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
