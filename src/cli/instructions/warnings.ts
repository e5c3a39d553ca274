// What an answer would pass over in silence. Loaded on demand, with the engine.
import { contextFrom } from '../../instructions/context.ts';
import { problemsOf, whyUnread } from '../../instructions/diagnostics/unreadable.ts';
import { isMarkdown } from '../../instructions/paths.ts';
import { createQueries } from '../../instructions/queries/index.ts';
import { resolve } from '../../instructions/resolve.ts';
import type { Context, Snapshot } from '../../model/snapshot.ts';
import { describeLocation } from '../../output/wording/report.ts';
import type { RedactOptions } from '../../redact/redact.ts';
import { tell } from '../terminal.ts';

/** The answer for a command that loads nothing is that for no command, which would hide a typing slip. */
export function warnOfUnknownCommand(snapshot: Snapshot, flags: Partial<Context> & RedactOptions): void {
  if (!flags.command) return;
  const agents = flags.agent ? [flags.agent] : createQueries(snapshot).agentsInUse();
  const links = agents.flatMap((agent) => resolve(snapshot, contextFrom(flags, agent)).links);
  if (links.some(({ from, matched }) => matched && 'fact' in from && from.fact === 'command')) return;
  tell(
    `Warning: --command ${flags.command} loads nothing here. "instructions effective" lists the commands and skills that wait.`,
    flags,
  );
}

export function warnOfUnreadFiles({ settings, files }: Snapshot, options: RedactOptions): void {
  const findings = [
    ...settings.flatMap(problemsOf),
    ...files.filter(({ path }) => isMarkdown(path)).flatMap(whyUnread),
  ];
  for (const { message, fix, ...place } of findings) {
    tell(`Warning: ${describeLocation(place)}: ${message} The answer ignores what it says. ${fix}`, options);
  }
}
