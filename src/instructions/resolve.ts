// What one agent loads in one context. Pure, and blind to text: it runs in the page on a masked snapshot.
import type { Context, Snapshot } from '../model/snapshot.ts';
import { AGENTS } from './agents/index.ts';
import { Layout } from './agents/layout.ts';
import { Ledger } from './agents/ledger.ts';
import { never } from './agents/rulings.ts';
import { Launch } from './agents/launch.ts';
import { USER_FOLDERS } from './agents/user-folders.ts';
import { isBelow } from './paths.ts';
import type { Resolution } from './resolution.ts';

export function resolve(snapshot: Snapshot, context: Context): Resolution {
  const agent = AGENTS[context.agent];
  const layout = Layout.of(snapshot);
  const ledger = new Ledger(agent.basis);
  agent.load(new Launch(layout, context, ledger));

  for (const moved of snapshot.movedFolders ?? []) {
    if (moved.agent !== context.agent) continue;
    const { usual, variable, rule } = USER_FOLDERS[moved.agent];
    const ruling = never(rule, `${variable} puts the user-level files in ${moved.path}/.`, 'Move it there.');
    for (const file of snapshot.files.filter(({ path }) => isBelow(path, usual)))
      ledger.record({ name: file.path, file, kind: 'referenced', discovery: `in ${usual}/` }, ruling);
  }
  for (const file of snapshot.files) {
    if (!file.nearMiss?.agents.includes(context.agent)) continue;
    const { rule, reason, spelling } = file.nearMiss;
    const fix = layout.find(spelling) ? `Move its text into ${spelling}.` : `Rename it to ${spelling}.`;
    ledger.record(
      { name: file.path, file, kind: 'referenced', discovery: 'near miss' },
      never(rule, reason, fix),
    );
  }
  return { context, ...ledger.finish() };
}
