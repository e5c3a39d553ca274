import { attach } from '../step-copies.ts';
import { blocksOf, mediaOf, textOf } from './blocks.ts';
import { closeCall } from './calls.ts';
import type { Block, UserRecord } from './records.ts';
import type { Place } from './session.ts';
import { type Opening } from './thread.ts';

const INTERRUPT = '[Request interrupted by user';
const MAY_OPEN_TURN = /^<(?:command-(?:name|message)|task-notification|bash-input)>/;
/** Logged as typed, before the compaction and the command's usual record. */
const TYPED_COMPACT = /^\/compact(?:\s|$)/;
const LOCAL_OUTPUT = /^<local-command-(?:stdout|stderr|caveat)>/;
/** Of a command typed after `!`, which the model may go on to comment on. */
const SHELL_OUTPUT = /^<bash-(?:stdout|stderr)>/;
const COMMAND_NAME = /<command-name>([^<]*)</;
const COMMAND_ARGUMENTS = /<command-args>(?:([^]*)<\/command-args>)?/;
/** Context that the program or an editor puts beside what was typed. */
const ADDED_CONTEXT = /^<(?:system-reminder|ide_\w+)>/;

/** Most `user` records are not the user's. */
export function readUser(record: UserRecord, place: Place): void {
  const blocks = blocksOf(record.message.content);
  const results = blocks.filter((block) => block.type === 'tool_result');
  for (const result of results) closeCall(result, record, place);
  const text = textOf(blocks);

  if (text.startsWith(INTERRUPT)) addInterrupt(place);
  else if (record.isCompactSummary) addSummary(text, place);
  else if (results.length > 0 || SHELL_OUTPUT.test(text)) return;
  else if (record.isMeta) readExpansion(text, place);
  else if (!place.thread.isMain) addTask(text, place);
  else if (LOCAL_OUTPUT.test(text)) place.thread.possibleOpening = undefined;
  else if (MAY_OPEN_TURN.test(text) || TYPED_COMPACT.test(text))
    place.thread.possibleOpening = {
      ...openingOf(commandOf(text, place), blocks, place),
      expands: text.startsWith('<command-message>'),
    };
  else addPrompt(blocks, place);
}

/** Typed while the model was working, and handed to it within the same turn. */
export function addQueuedPrompt(content: unknown, { session, thread, intake }: Place): void {
  const text = textOf(content);
  if (MAY_OPEN_TURN.test(text)) return;
  session.prompts.add(text);
  thread.addToTurn([intake.content('Queued prompt', 'prompt', text, 'markdown'), ...mediaOf(content)]);
}

/** A command that was expanded into a prompt awaits an answer like any other. */
function readExpansion(text: string, { thread, source, time }: Place): void {
  if (thread.possibleOpening?.expands && !LOCAL_OUTPUT.test(text)) thread.ensureTurn(source, time);
}

function addPrompt(blocks: Block[], place: Place): void {
  const typed = blocks.filter((block) => !ADDED_CONTEXT.test(block.text ?? ''));
  const text = textOf(typed.length > 0 ? typed : blocks);
  const opening = openingOf(text, blocks, place);
  if (typed.length === 0) return void (place.thread.possibleOpening = opening);
  place.session.prompts.add(text);
  place.thread.openTurn(opening);
}

function commandOf(text: string, { session }: Place): string {
  const name = COMMAND_NAME.exec(text)?.[1];
  if (name === undefined) return text;
  const typed = COMMAND_ARGUMENTS.exec(text)?.[1] ?? '';
  session.prompts.add(typed);
  return `${name} ${typed}`.trim();
}

function openingOf(text: string, blocks: Block[], { intake, source, time }: Place): Opening {
  return {
    summary: intake.keepsContent ? /\S.*/.exec(text)?.[0] : undefined,
    start: time,
    source,
    evidence: [intake.content('Prompt', 'prompt', text, 'markdown'), ...mediaOf(blocks)],
  };
}

function addTask(text: string, { thread, time }: Place): void {
  thread.task ??= text;
  thread.askedAt = time;
  thread.stand('waiting', time);
}

function addInterrupt({ thread, source, time }: Place): void {
  thread.interrupt({ key: 'interrupt', name: 'Interrupted by the user' }, source, time);
}

function addSummary(text: string, { thread, intake, time }: Place): void {
  const compaction = thread.steps.findLast((step) => step.type === 'compaction');
  if (compaction) attach(compaction, [intake.content('Summary', 'answer', text, 'markdown')]);
  thread.askedAt = time;
}
