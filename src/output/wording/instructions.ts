import type { Context, Diagnostic, Instructions } from '../../model/snapshot.ts';
import { capitalised, listWords, plural } from '../../common/units.ts';

export function describeDiagnostics(diagnostics: readonly Diagnostic[]): string {
  const counts = (['error', 'warning', 'note'] as const).flatMap((severity) => {
    const { length } = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    return length > 0 ? plural(length, severity) : [];
  });
  return listWords(counts) || 'No problem found';
}

/** Such as "started in api, reading api/db.ts". */
export function describeContext({ workdir, target, command }: Context): string {
  return [
    `started in ${workdir === '.' ? 'the root' : workdir}`,
    target && `reading ${target}`,
    command && `invoking ${command}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The same, to begin a sentence. */
export function describePlace(context: Context): string {
  return capitalised(describeContext(context));
}

export function describeEmbedding({ snapshot: { files, includesHome } }: Instructions): string {
  const embedded = files.filter((file) => file.text !== undefined).length;
  const withheld = files.length - embedded;
  return [
    `The HTML and JSON reports embed ${plural(embedded, 'file')} whole, with secrets masked.`,
    withheld > 0 && `Of ${plural(withheld, 'other file')} they hold only the name, size and state.`,
    `User-level files and those above the root were ${includesHome ? 'read, as --home asked' : 'not read'}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeVerdict({
  summary,
  reason,
  fix,
}: {
  summary: string;
  reason: string;
  fix?: string;
}): string {
  return `${summary}: ${reason}${fix ? ` ${fix}` : ''}`;
}
