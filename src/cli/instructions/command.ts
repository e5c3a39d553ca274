import type { InstructionDebugger, Question } from '../../instructions/questions.ts';
import type { RedactOptions } from '../../redact/redact.ts';
import { tell } from '../terminal.ts';

/** The answer for a command that loads nothing is that for no command, which would hide a typing slip. */
export function warnOfUnknownCommand(
  instructions: InstructionDebugger,
  flags: Question & RedactOptions,
): void {
  if (!flags.command) return;
  const answer = instructions.graph(flags);
  const edges = (answer.agents ?? [answer]).flatMap((graph) => graph.edges);
  if (edges.some(({ from, matched }) => matched && from.startsWith('command:'))) return;
  tell(
    `Warning: --command ${flags.command} loads nothing here. "instructions effective" lists the commands and skills that wait.`,
    flags,
  );
}
