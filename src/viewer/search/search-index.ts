import type { Evidence } from '../../model/evidence.ts';
import type { Run, Step } from '../../model/report.ts';
import { describeTurnTokens, lookOf, STATUS_WORDS } from '../../output/wording/report.ts';
import { describeLines, lineOf, lineOfMoment, type Line } from '../../output/wording/story.ts';
import { hasFailed, type Moment } from '../../report/story/moments.ts';
import type { ReportStore } from '../report-store.ts';
import { isTold, storyOf } from '../story-model.ts';
import { commandOf } from '../views/story/Transcript.tsx';

const SLICE_MS = 20;

/** Outlives an index, so that a served page reads again only the steps that changed. */
const textByStep = new WeakMap<Step, string>();

/** The runs that match, each with the indexes of its matching steps. */
export type Hits = Map<Run, number[]>;

/** Finds text in all that a step can show, its evidence included, ignoring case. */
export class SearchIndex {
  readonly #texts = new Map<Run, string[]>();
  readonly #work = this.#indexAll();
  #latest?: { query: string; runs: readonly Run[]; isFailedOnly: boolean; hits: Hits };

  constructor(private readonly store: ReportStore) {}

  /** Builds the index in slices, so that a large report is ready by the time the query is typed. */
  prepare(): void {
    const deadline = performance.now() + SLICE_MS;
    while (performance.now() < deadline) if (this.#work.next().done) return;
    setTimeout(() => this.prepare());
  }

  find(query: string, runs: readonly Run[], isFailedOnly = false): Hits {
    const latest = this.#latest;
    if (latest?.query === query && latest.runs === runs && latest.isFailedOnly === isFailedOnly)
      return latest.hits;
    while (!this.#work.next().done);
    const wanted = query.toLowerCase();
    // A row's parts are one space apart, however they were copied.
    const asRow = wanted.replace(/\s+/g, ' ');
    const hits: Hits = new Map();
    for (const run of runs) {
      const steps = this.#texts
        .get(run)!
        .flatMap((text, index) =>
          (text.includes(wanted) || (asRow !== wanted && text.includes(asRow))) &&
          (!isFailedOnly || hasFailed(run.steps[index]!))
            ? index
            : [],
        );
      if (steps.length > 0 || textOfRun(run).includes(wanted)) hits.set(run, steps);
    }
    this.#latest = { query, runs, isFailedOnly, hits };
    return hits;
  }

  *#indexAll(): Generator<void> {
    for (const run of this.store.report.runs) {
      const texts: string[] = [];
      this.#texts.set(run, texts);
      const model = this.store.modelOf(run);
      const story = isTold(model) ? storyOf(model) : undefined;
      for (const [index, step] of run.steps.entries()) {
        if (!textByStep.has(step)) {
          const moment = story?.moments[story.momentOf[index]!];
          textByStep.set(step, textOfStep(step) + (moment?.index === index ? textOfMoment(moment) : ''));
          yield;
        }
        texts.push(textByStep.get(step)!);
      }
      // A line that folds several steps is found at the first of them.
      const passages = [...(story?.passages ?? [])];
      for (const passage of passages) {
        if (!passage.parts) continue;
        for (const part of passage.parts) passages.push(part);
        const { verb, object } = lineOf(story!.moments, passage);
        texts[story!.moments[passage.from]!.index] += textOfLine({ verb, object });
        yield;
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
  const remark = [warning, describeTurnTokens(step), summary].filter(Boolean).join(' · ');
  const rows = [`${STATUS_WORDS[lookOf(step)]} ${name} ${remark}`, `${name} ${summary ?? ''}`];
  return [...rows, message, ...evidence.map(textOfEvidence)].join('\n').toLowerCase();
}

/** With content, a line shows the whole command. */
function textOfMoment(moment: Moment): string {
  const line = lineOfMoment(moment);
  const command = commandOf(moment.step);
  return textOfLine(line) + (command ? textOfLine({ ...line, verb: 'Ran', object: command }) : '');
}

function textOfLine({ verb, object, lines, rounds, status, detail }: Line): string {
  const parts = [verb, object, ...describeLines(lines), rounds && `×${rounds}`, status?.words, detail];
  return `\n${parts.filter(Boolean).join(' ').toLowerCase()}`;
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
