import type { Evidence } from '../../model/evidence.ts';
import type { Run, Step } from '../../model/report.ts';
import { lookOf, STATUS_WORDS } from '../../output/wording/report.ts';
import type { ReportStore } from '../report-store.ts';

const SLICE_MS = 20;

/** Outlives an index, so that a served page reads again only the steps that changed. */
const textByStep = new WeakMap<Step, string>();

/** The runs that match, each with the indexes of its matching steps. */
export type Hits = Map<Run, number[]>;

/** Finds text in all that a step can show, its evidence included, ignoring case. */
export class SearchIndex {
  readonly #texts = new Map<Run, string[]>();
  readonly #work = this.#indexAll();
  #latest?: { query: string; runs: readonly Run[]; hits: Hits };

  constructor(private readonly store: ReportStore) {}

  /** Builds the index in slices, so that a large report is ready by the time the query is typed. */
  prepare(): void {
    const deadline = performance.now() + SLICE_MS;
    while (performance.now() < deadline) if (this.#work.next().done) return;
    setTimeout(() => this.prepare());
  }

  find(query: string, runs: readonly Run[]): Hits {
    if (this.#latest?.query === query && this.#latest.runs === runs) return this.#latest.hits;
    while (!this.#work.next().done);
    const wanted = query.toLowerCase();
    const hits: Hits = new Map();
    for (const run of runs) {
      const steps: number[] = [];
      this.#texts.get(run)!.forEach((text, index) => text.includes(wanted) && steps.push(index));
      if (steps.length > 0 || textOfRun(run).includes(wanted)) hits.set(run, steps);
    }
    this.#latest = { query, runs, hits };
    return hits;
  }

  *#indexAll(): Generator<void> {
    for (const run of this.store.report.runs) {
      const texts: string[] = [];
      this.#texts.set(run, texts);
      for (const step of run.steps) {
        if (!textByStep.has(step)) {
          textByStep.set(step, textOfStep(step));
          yield;
        }
        texts.push(textByStep.get(step)!);
      }
    }
  }
}

function textOfRun({ id, title, actor, diagnosis, trial, observations = [] }: Run): string {
  const findings = observations
    .filter(({ level = 'note' }) => level !== 'note')
    .flatMap(({ code, finding }) => [code, finding]);
  return [id, title, actor, trial?.variant, diagnosis?.headline, ...findings].join('\n').toLowerCase();
}

function textOfStep(step: Step): string {
  const { name, summary, message, warning, evidence } = step;
  return [name, STATUS_WORDS[lookOf(step)], summary, message, warning, ...evidence.map(textOfEvidence)]
    .join('\n')
    .toLowerCase();
}

/** Values only: a label such as "Exit code" would match every step. */
function textOfEvidence(evidence: Evidence): string {
  switch (evidence.type) {
    case 'facts':
      return evidence.facts.map((fact) => fact.value).join('\n');
    case 'attempts':
      return evidence.attempts
        .map(({ subject, verdict, detail = '' }) => `${subject}\n${verdict}\n${detail}`)
        .join('\n');
    case 'change':
      return evidence.rows.map(({ before = '', after = '' }) => `${before}\n${after}`).join('\n');
    case 'error':
      return [evidence.code, evidence.message].join('\n');
    case 'content':
      return evidence.text;
    case 'withheld':
    case 'image':
      return '';
  }
}
