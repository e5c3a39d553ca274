import { isObject, type JsonObject } from '../../input/json.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Step } from '../../model/report.ts';
import { facts, optionalFact, present } from '../facts.ts';
import { relativeTo } from '../logged-path.ts';
import { programsOf } from '../shell.ts';
import { attach } from '../step-copies.ts';
import { stringOf, textOf } from './blocks.ts';
import { inputEvidence, outputEvidence } from './call-content.ts';
import { statusOfError } from './call-status.ts';
import { errorText } from './error-text.ts';
import type { Block, UserRecord } from './records.ts';
import type { Place } from './session.ts';
import { extend, type Standing } from './thread.ts';

const SUBAGENT_TOOLS = new Set(['Agent', 'Task']);
const EXIT_CODE = /^Exit code (-?\d+)(?:\n|$)/;

export function openCall(block: Block, { session, thread, intake, source, time }: Place): void {
  const { id: toolUseId = '', name = 'Unnamed tool', input } = block;
  if (session.openCalls.has(toolUseId)) return;
  const fields = isObject(input) ? input : {};
  const path = stringOf(fields.file_path) ?? stringOf(fields.notebook_path);
  const file = path && relativeTo(session.cwd, path);
  const summary = file ?? subjectOf(name, fields, session.cwd);
  const step = thread.add({
    key: summary === undefined ? name : `${name} ${summary}`,
    name,
    kind: 'call',
    type: name === 'Read' ? 'read' : undefined,
    files: file === undefined ? undefined : [file],
    status: 'unfinished',
    summary,
    start: time,
    source,
    evidence: inputEvidence(name, input, file, intake),
  });
  const delegation = SUBAGENT_TOOLS.has(name)
    ? { step, toolUseId, prompt: stringOf(fields.prompt) }
    : undefined;
  if (delegation) session.delegations.push(delegation);
  session.openCalls.set(toolUseId, { step, input, delegation });
}

export function closeCall(
  result: Block,
  record: UserRecord,
  { session, thread, intake, source, time }: Place,
): void {
  const call = session.openCalls.get(result.tool_use_id ?? '');
  if (!call) return void session.strayResults.push(source);
  session.openCalls.delete(result.tool_use_id ?? '');
  const { step, input, delegation } = call;
  const text = textOf(result.content);
  step.status = result.is_error ? statusOfError(step.name, text, record) : 'ok';
  extend(step, time);
  const details = isObject(record.toolUseResult) ? record.toolUseResult : undefined;
  if (step.name === 'Workflow' && typeof details?.runId === 'string')
    session.workflows.set(details.runId, step);
  if (delegation && details) {
    const { agentId, status } = details;
    delegation.agentId = stringOf(agentId);
    delegation.isAnswered = step.status === 'ok' && (status ?? 'completed') === 'completed';
  }

  if (step.status === 'unfinished') addToSummary(step, 'interrupted');
  else if (step.status !== 'ok') {
    const exitCode = EXIT_CODE.exec(text)?.[1];
    if (exitCode) addToSummary(step, `exit code ${exitCode}`);
    step.message = errorText(text.replace(EXIT_CODE, ''), session, input);
    attach(step, errorEvidence(step, exitCode, record));
  } else if (details?.backgroundTaskId) addToSummary(step, 'left running');
  attach(step, outputEvidence(step, text, result.content, intake));
  thread.askedAt = time;
  thread.stand(standingAfter(step, record, thread.standing), time);
}

function standingAfter({ name, status }: Step, record: UserRecord, before: Standing | undefined): Standing {
  // The result of a parallel call, or of one that was cut short, can be logged after the turn's end.
  if (before === 'interrupted' || before === 'answered') return before;
  // Older logs do not mark the tool that delivers an answer in a schema.
  const endsTurn = record.toolEndsTurn ?? name === 'StructuredOutput';
  return endsTurn && status === 'ok' ? 'answered' : 'waiting';
}

/** What a call with no file is about, in words that hold none of the conversation. */
function subjectOf(tool: string, input: JsonObject, cwd: string | undefined): string | undefined {
  if (SUBAGENT_TOOLS.has(tool)) return stringOf(input.subagent_type);
  if (tool === 'Skill') return stringOf(input.skill);
  if (tool === 'Bash') return programsOf(stringOf(input.command) ?? '');
  const folder = ['Glob', 'Grep', 'LS'].includes(tool) ? stringOf(input.path) : undefined;
  return folder && relativeTo(cwd, folder);
}

function errorEvidence(
  { status, message }: Step,
  exitCode: string | undefined,
  record: UserRecord,
): Evidence[] {
  if (status === 'failed')
    return [{ type: 'error', title: 'Error', code: exitCode && `exit code ${exitCode}`, message }];
  const grounds = present([
    optionalFact('Kind', record.toolDenialKind),
    optionalFact('Decided by', record.permissionDecision?.source),
    optionalFact('Rule from', record.permissionDecision?.ruleSource),
  ]);
  return grounds.length > 0 ? [facts('Denial', grounds)] : [];
}

function addToSummary(step: Step, words: string): void {
  step.summary = step.summary === undefined ? words : `${step.summary}, ${words}`;
}
