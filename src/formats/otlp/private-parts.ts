import type { Evidence } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import { plural } from '../../common/units.ts';
import type { Intake } from '../../redact/intake.ts';
import { firstLineOf } from './answer.ts';
import { labelOf, type Entries } from './attributes.ts';
import { EVENT_SLOTS, splitContent, syntaxOf, TASK, TOOL_EVENTS, type Slot } from './content.ts';
import type { Role } from './meaning.ts';
import { collectArguments, collectPrompts } from './prompts.ts';

const TASK_SUFFIX = '.task';
const IDENTITY = /(?:^|[._])(?:session|conversation|user|enduser)[._]?id$/i;

const isIdentity = remembered((key: string) => IDENTITY.test(key));
/** Producers invent keys, such as `system_prompt` and `llm.prompts.0`. */
const PROMPT = /(?:^|[._])prompts?(?:\.messages|\.\d+)?$/;
const isPrompt = remembered((key: string) => PROMPT.test(key));

const otherAttributes = remembered((count: number): Evidence[] =>
  count === 0
    ? []
    : [{ type: 'withheld', title: 'Other attributes', kind: 'other', shape: plural(count, 'attribute') }],
);

/** Takes everything of one span that is not on the fixed list. */
export class PrivateParts {
  /** The first line of a model's answer, if content is kept. */
  answer?: string;
  readonly #content: Evidence[] = [];
  #hidden = 0;

  constructor(
    private readonly intake: Intake,
    private readonly role: Role,
    private readonly prompts: Set<string>,
    private readonly hasFailed: boolean,
  ) {}

  get evidence(): Evidence[] {
    const hidden = otherAttributes(this.#hidden);
    return this.#content.length === 0 ? hidden : this.#content.concat(hidden);
  }

  /** What may be shown of a span's name. Instrumentation of CrewAI names a task by its whole prompt. */
  addName(name: string | undefined): string | undefined {
    if (!name?.endsWith(TASK_SUFFIX) || !/\s/.test(name)) return name;
    this.#addContent(TASK, name.slice(0, -TASK_SUFFIX.length));
    return 'task';
  }

  addAttributes(entries: Entries): void {
    const { content, rest } = splitContent(entries, this.role);
    for (const [slot, value] of content) this.#addContent(slot, value);
    for (const [key, value] of rest) if (isPrompt(key)) collectPrompts(value, this.prompts);
    learnHidden(rest, this.intake);
    this.#hidden += rest.length;
  }

  addEvent(name: string, entries: Entries): void {
    const slot = EVENT_SLOTS.get(name);
    if (!slot) return this.addAttributes(entries);
    learnHidden(entries, this.intake);
    const part = this.role === 'tool' ? TOOL_EVENTS.get(name) : undefined;
    if (part && entries.has(part.field)) this.#addContent(part.slot, entries.get(part.field));
    else this.#addContent(slot, Object.fromEntries(entries));
  }

  #addContent(slot: Slot, value: unknown): void {
    if (value === null || value === '' || value === '{}') return;
    this.#content.push(this.intake.content(slot.title, slot.kind, value, syntaxOf(slot, value)));
    if (slot.kind === 'answer' && this.role === 'model' && this.intake.keepsContent)
      this.answer ??= firstLineOf(value);
    if (slot.kind === 'prompt') collectPrompts(value, this.prompts);
    else if (slot.kind === 'input' && this.hasFailed && this.role !== 'model')
      collectArguments(value, this.prompts);
  }
}

/** A span's name or an error may quote an id or a secret from an attribute that is not shown. */
export function learnHidden(entries: Iterable<[string, unknown]>, intake: Intake): void {
  for (const [key, value] of entries) {
    const id = isIdentity(key) ? labelOf(value) : undefined;
    if (id === undefined) intake.learnSecrets({ name: key, value });
    else intake.identity(id);
  }
}
