import { plural } from '../../common/units.ts';
import { stopOf } from '../../conversation/stops.ts';
import { probeAnswer } from '../../diagnose/probes/answer.ts';
import type { Evidence, Facts } from '../../model/evidence.ts';
import type { Claims } from '../../model/signals.ts';
import type { Intake, RunIntake } from '../../redact/intake.ts';
import { facts, marked, optionalFact } from '../facts.ts';
import { labelOf, type Attributes, type Entries } from './attributes.ts';
import { EVENT_SLOTS, EXPLANATION, splitContent, syntaxOf, type Slot } from './content.ts';
import type { Role } from './meaning.ts';
import { parsed, textsIn } from './messages.ts';

const IDENTITY = /(?:^|[._])(?:session|conversation|user|enduser)[._]?id$/i;
/** Producers invent keys, such as `system_prompt` and `llm.prompts.0`. */
const PROMPT = /(?:^|[._])prompts?(?:\.messages|\.\d+)?$/;
/** These repeat the span's own error or name, which would then be masked as a quote of them. */
const REPEAT =
  /^(?:(?:exception|error|code|otel)\.|logfire\.msg|(?:error|http\.route|operation\.name|resource\.name)$)/;
/** Some conventions keep the finish reason only in the response. */
const REASON = /"(?:(?:finish|stop|done)_?[rR]eason|incomplete_details":\s?\{"reason)":\s?"([\w-]{1,40})"/g;
/** What LangChain's executor and LangGraph's agent return in place of an answer. */
const OUT_OF_STEPS =
  /^(?:Agent stopped due to (?:iteration limit|max iterations)|Sorry, need more steps to process this request)/;

export interface SpanError {
  type?: string;
  message?: string;
}

/** Where one trace's text goes. */
export interface Intakes {
  report: Intake;
  run: RunIntake;
}

/** What a span's content, events and log records tell. It holds no text that stays out of the report. */
export class Notes {
  /** The last one. By itself it is no failure. */
  exception?: SpanError;
  finishReason?: string;
  hasAnswer = false;
  says?: Claims;
  isOutOfSteps = false;
  readonly evaluations: Facts[] = [];
  readonly #content: Evidence[] = [];
  #hidden = 0;

  constructor(private readonly intakes: Intakes) {}

  get evidence(): Evidence[] {
    if (this.#hidden === 0) return this.#content.slice();
    const shape = plural(this.#hidden, 'attribute');
    return this.#content.concat({ type: 'withheld', title: 'Other attributes', kind: 'other', shape });
  }

  addAttributes(entries: Entries, role: Role): void {
    const { content, rest } = splitContent(entries, role);
    for (const [slot, value] of content) this.addContent(slot, value, role);
    hide(rest, this.intakes);
    this.#hidden += rest.length;
  }

  /** An event of a span, or a log record that names the span. Only the latter has a `body`. */
  addEvent(name: string, attributes: Attributes, role: Role, body?: unknown): void {
    if (attributes.unread.has('exception.type') || attributes.unread.has('exception.message')) {
      this.exception = {
        type: attributes.label('exception.type'),
        message: attributes.label('exception.message'),
      };
      this.intakes.report.learnSecrets(body);
    } else if (name === 'gen_ai.evaluation.result') this.#addEvaluation(attributes, body);
    else {
      const slot = EVENT_SLOTS.get(name);
      if (slot) return this.addContent(slot, body ?? Object.fromEntries(attributes.unread), role);
      hide([['body', body]], this.intakes);
    }
    this.addAttributes(attributes.unread, role);
  }

  addContent(slot: Slot, value: unknown, role: Role): void {
    if (value === undefined || value === null || value === '' || value === '{}') return;
    const { run, report } = this.intakes;
    const said: string[] = [];
    for (const [kind, text] of textsIn(value, slot.kind)) {
      run.withhold(kind, text);
      if (kind === 'answer') said.push(text);
    }
    if (slot.kind === 'answer') {
      const response = typeof value === 'string' ? value : JSON.stringify(value);
      for (const [, reason] of response.matchAll(REASON)) if (stopOf(reason)) this.finishReason = reason;
      this.hasAnswer ||= said.length > 0;
      if (said.length > 0) this.says = probeAnswer(said.join('\n'));
      this.isOutOfSteps ||= OUT_OF_STEPS.test(said.at(-1) ?? '');
      if (role === 'model' && report.keepsContent && said.length > 0 && typeof parsed(value) !== 'string')
        this.#content.push(report.content('Answer', 'answer', said.join('\n\n'), 'markdown'));
    }
    this.#content.push(report.content(slot.title, slot.kind, value, syntaxOf(slot, value)));
  }

  #addEvaluation(attributes: Attributes, body: unknown): void {
    hide([['body', body]], this.intakes);
    this.evaluations.push(
      facts('Evaluation', [
        optionalFact('Name', attributes.label('gen_ai.evaluation.name')),
        marked('volatile', optionalFact('Score', attributes.label('gen_ai.evaluation.score.value'))),
        optionalFact('Result', attributes.label('gen_ai.evaluation.score.label')),
        optionalFact('Error', attributes.label('error.type')),
      ]),
    );
    this.addContent(EXPLANATION, attributes.take('gen_ai.evaluation.explanation'), 'other');
  }
}

/** A span's name or an error may quote an id, a secret or the text of an attribute that is not shown. */
export function hide(entries: Iterable<[string, unknown]>, { report, run }: Intakes): void {
  for (const [key, value] of entries) {
    const id = IDENTITY.test(key) ? labelOf(value) : undefined;
    if (id !== undefined) {
      report.identity(id);
      continue;
    }
    report.learnSecrets({ name: key, value });
    if (REPEAT.test(key)) continue;
    for (const [kind, text] of textsIn(value, PROMPT.test(key) ? 'prompt' : 'input'))
      run.withhold(kind, text);
  }
}
