import type { FoundProblem, ProblemCode } from '../../report/problems.ts';
import { plural } from '../../common/units.ts';
import type { EventRecord } from './records.ts';

/** Watches a file's events for signs that some were not recorded. */
export class Numbering {
  readonly problems: FoundProblem[] = [];
  /** In the order of their first event. */
  readonly traceIds = new Set<string>();
  lastSequence = 0;
  #traceId?: string;
  #switchedOff?: { by: string | undefined };

  observe(record: EventRecord, line: number): void {
    if (record.trace_id !== this.#traceId) this.#beginTrace(record, line);
    else if (record.sequence !== this.lastSequence + 1) this.#breakSequence(record.sequence, line);
    this.lastSequence = record.sequence;

    // The command that switches tracing off still records its own end.
    if (this.#switchedOff && (!record.invocation_id || record.invocation_id !== this.#switchedOff.by)) {
      this.#report('tracing-off', 'Tracing was off before this event, so a stretch is unrecorded.', line);
      this.#switchedOff = undefined;
    }
    if (record.kind === 'debug.disabled') this.#switchedOff = { by: record.invocation_id ?? undefined };
  }

  #beginTrace({ trace_id: traceId, sequence }: EventRecord, line: number): void {
    if (this.#traceId !== undefined) {
      this.#report('trace-changed', 'The trace id changes here: the recorder lost its state.', line);
    } else if (sequence !== 1) {
      this.#report('sequence-gap', `The sequence starts at ${sequence}, not at 1.`, line);
    }
    this.#traceId = traceId;
    this.traceIds.add(traceId);
  }

  #breakSequence(sequence: number, line: number): void {
    const missing = sequence - this.lastSequence - 1;
    const change = `The sequence goes from ${this.lastSequence} to ${sequence}`;
    if (missing > 0) this.#report('sequence-gap', `${change}: ${plural(missing, 'event')} missing.`, line);
    else this.#report('sequence-repeat', `${change}, so numbers repeat and could hide a loss.`, line);
  }

  #report(code: ProblemCode, message: string, line: number): void {
    this.problems.push({ code, message, line });
  }
}
