import type { Step } from '../../model/report.ts';
import type { Intake } from '../../redact/intake.ts';
import { attach } from '../step-copies.ts';
import type { InstructionLoads } from './instruction-loads.ts';
import { textsOf, type Item } from './records.ts';
import { elapsed, type Place, type Thread } from './thread.ts';

const ENVIRONMENT = /^<environment_context>(?:[^]*?<cwd>([^<]+)<\/cwd>)?/;

/** Reads what the user and the model said. */
export class Conversation {
  model?: string;
  /** When the model last got or gave something: where its next message begins. */
  waitingSince?: number;
  /** The last prompt came from an item, so its event is still to come. */
  #expectsPromptEvent = false;

  constructor(
    private readonly thread: Thread,
    private readonly intake: Intake,
    private readonly instructions: InstructionLoads,
  ) {}

  /** Codex injects user messages too. Unless a part is marked, or the layout has no events, only an event tells. */
  readUserItem(item: Item, place: Place, isBare: boolean): void {
    const kinds = item.internal_chat_message_metadata_passthrough?.content_item_kinds;
    const typed: string[] = [];
    for (const [index, part] of textsOf(item.content).entries()) {
      const isMarked = kinds?.[index] === 'user.text';
      if (!isMarked && this.#readInjected(part, place)) continue;
      if (part && (isMarked || isBare)) typed.push(part);
      // Its event may be missing, and an error must not quote it even so. Injected parts open with a tag.
      else if (part && !part.startsWith('<')) this.thread.prompts.push(part);
    }
    if (typed.length === 0) return;
    this.#addPrompt(typed.join('\n\n'), place);
    this.#expectsPromptEvent = true;
  }

  readPromptEvent(prompt: string, place: Place): void {
    if (!this.#expectsPromptEvent) this.#addPrompt(prompt, place);
    this.#expectsPromptEvent = false;
  }

  /** Reasoning and the message that follows it are one step. */
  readModelText(kind: 'thinking' | 'answer', text: string, place: Place): void {
    const { thread } = this;
    const turn = thread.latestTurn(place);
    // The model went on, so an earlier error did not end the turn.
    if (!turn.end) turn.error = undefined;
    // An empty answer ends a turn too.
    if (!text && kind === 'answer') turn.isAnswered = true;
    if (!text) return;
    const last = thread.steps.at(-1);
    const step = last?.type === 'model' && !turn.isAnswered ? last : this.#addResponse(place);
    step.duration = elapsed(step.start, place.at);
    attach(step, [this.intake.content(kind === 'answer' ? 'Answer' : 'Reasoning', kind, text, 'markdown')]);
    if (kind === 'answer' && this.intake.keepsContent) step.summary = /\S.*/.exec(text)?.[0] ?? step.summary;
    turn.isAnswered = kind === 'answer';
  }

  /** A response that holds only calls took time too. Calls in a row are one response. */
  readCall(place: Place): void {
    const last = this.thread.steps.at(-1);
    if (place.at === undefined || (last?.kind === 'call' && this.thread.unansweredCalls.has(last))) return;
    const step = last?.type === 'model' ? last : this.#addResponse(place);
    step.duration = elapsed(step.start, place.at);
  }

  #addResponse(place: Place): Step {
    const start = this.waitingSince ?? place.at;
    return this.thread.add(
      { key: 'model', name: 'Model response', kind: 'step', type: 'model', summary: this.model, start },
      place,
      this.thread.latestTurn(place),
    );
  }

  #readInjected(part: string, place: Place): boolean {
    const environment = ENVIRONMENT.exec(part);
    this.thread.cwd ??= environment?.[1];
    return environment !== null || this.instructions.readMessage(part, place);
  }

  #addPrompt(prompt: string, place: Place): void {
    const { thread, intake } = this;
    const turn = thread.openTurn?.isLogged ? thread.openTurn : thread.beginTurn(place, false);
    const { step } = turn;
    turn.hasPrompt = true;
    attach(step, [intake.content('Prompt', 'prompt', prompt, 'markdown')]);
    if (intake.keepsContent) step.summary ??= /\S.*/.exec(prompt)?.[0];
    if (thread.prompts.at(-1) !== prompt) thread.prompts.push(prompt);
  }
}
