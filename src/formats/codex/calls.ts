import { isObject, parseJson } from '../../input/json.ts';
import type { Step } from '../../model/report.ts';
import type { Intake } from '../../redact/intake.ts';
import { facts, optionalFact } from '../facts.ts';
import { SeenIds } from '../seen-ids.ts';
import { attach } from '../step-copies.ts';
import { readCallInput, type CallInput } from './call-input.ts';
import { readResult, statusOfDetail, type CallResult } from './call-result.ts';
import { failureText } from './failure-text.ts';
import { locate } from './files.ts';
import type { CallDetail, Item } from './records.ts';
import { elapsed, type Place, type Thread, type Turn } from './thread.ts';

interface OpenCall {
  step: Step;
  /** What it ran or patched. */
  subject?: string;
  folder?: string;
  hidden: CallInput['hidden'];
  polls?: string;
  /** From events, which come before the output. */
  known: Partial<Pick<CallResult, 'status' | 'exitCode'>>;
}

/** Pairs a thread's calls with their results. */
export class Calls {
  /** A turn can run in another folder than the thread began in. */
  turnCwd?: string;
  readonly #open = new Map<string, OpenCall>();
  /** The commands and scripts that outlived their call, by what a poll names them with. */
  readonly #running = new Map<string, Pick<OpenCall, 'subject' | 'hidden'>>();
  /** Of all calls, open or not, since one can have several results. */
  readonly #ids = new SeenIds();

  constructor(
    private readonly thread: Thread,
    private readonly intake: Intake,
  ) {}

  begin(item: Item, place: Place): void {
    const { thread } = this;
    const turn = thread.latestTurn(place);
    turn.isAnswered = false;
    const name = item.name ?? item.type.replace(/_call$/, '');
    const input = readCallInput(name, item, this.intake);
    const folder = input.workdir ? locate(undefined, this.turnCwd, input.workdir) : this.turnCwd;
    const files = this.#located(input.patched ?? input.read, folder);
    const running = this.#running.get(input.polls ?? '');
    const programs = running ? running.subject : input.programs;
    const subject = [programs, listFiles(files)].filter(Boolean).join(' ') || undefined;
    const step = thread.add(
      {
        key: ['call', name, programs, ...(files ?? [])].filter(Boolean).join(':'),
        name,
        kind: 'call',
        type: name === 'spawn_agent' ? 'subagent' : undefined,
        summary: subject,
        files,
        evidence: [input.evidence],
      },
      place,
      turn,
    );
    // A web search runs at the provider, and has no output line.
    if (item.type === 'web_search_call' || item.call_id === undefined) {
      if (item.status === 'failed') step.status = 'failed';
      return;
    }
    if (input.read && files) step.type = 'read';
    step.status = 'unfinished';
    thread.unansweredCalls.add(step);
    const hidden = running ? [running.hidden, input.hidden] : input.hidden;
    this.#open.set(item.call_id, { step, subject, folder, hidden, polls: input.polls, known: {} });
    this.#ids.add(item.call_id);
  }

  /** An item of an unknown type may be a call, and then its result is no sign of loss. */
  passOver({ call_id: id }: Item): void {
    if (id !== undefined) this.#ids.add(id);
  }

  addDetail(callId: string | undefined, detail: CallDetail): void {
    const call = this.#open.get(callId ?? '');
    if (!call || call.known.status === 'unfinished') return;
    // Where a spawn returns a task's name, only this tells which thread it started.
    if (detail.kind === 'started' && typeof detail.agent_thread_id === 'string')
      this.thread.spawnCalls.set(this.intake.identity(detail.agent_thread_id), call.step);
    call.known = { status: statusOfDetail(detail), exitCode: detail.exit_code };
    const read = detail.parsed_cmd?.flatMap(({ type, path }) => (type === 'read' && path ? path : []));
    if (!read?.length || call.step.files) return;
    call.step.files = this.#located(read, call.folder);
    call.step.type = 'read';
  }

  answer(item: Item, place: Place): void {
    const { call_id: id } = item;
    if (id === undefined) return;
    const call = this.#open.get(id);
    if (!call) {
      if (!this.#ids.has(id)) this.thread.strayResults.push(place.source);
      return;
    }
    this.#open.delete(id);
    const { step, subject, known } = call;
    this.thread.unansweredCalls.delete(step);

    const result = readResult(item.output, known);
    const { status, exitCode, output, runningAs } = result;
    step.status = status;
    step.duration = elapsed(step.start, place.at);
    step.summary = summaryOf(subject, endingOf(result));
    // A poll reports the command as running again, but only its first call knows the arguments.
    if (runningAs !== undefined && call.polls === undefined) this.#running.set(runningAs, call);
    if (step.type === 'subagent') this.#noteSpawn(step, output);
    if (step.type === 'read' && status !== 'ok') step.type = undefined;

    if (status === 'failed' || status === 'refused') {
      const message = failureText(output, status, this.thread, call.hidden);
      const title = status === 'failed' ? 'Error' : 'Reason';
      step.message = message;
      if (message !== undefined) step.evidence = [{ type: 'error', title, message }, ...step.evidence];
    }
    if (exitCode !== undefined) attach(step, [facts('Result', [optionalFact('Exit code', exitCode)])]);
    attach(step, [this.intake.content('Output', 'output', output, syntaxOf(step))]);
  }

  /** A command that is killed by an interrupt reports a failure afterwards, which is none. */
  interrupt(turn: Turn, place: Place): void {
    for (const call of this.#open.values()) {
      const { step } = call;
      if (step.parentId !== turn.step.id) continue;
      call.known = { status: 'unfinished' };
      step.summary = summaryOf(call.subject, 'interrupted');
      step.duration = elapsed(step.start, place.at);
      this.thread.unansweredCalls.delete(step);
    }
  }

  #located(paths: string[] | undefined, folder: string | undefined): string[] | undefined {
    if (!paths?.length) return undefined;
    return [...new Set(paths.map((path) => locate(this.thread.cwd, folder, path)))];
  }

  #noteSpawn(step: Step, output: string): void {
    const spawned = parseJson(output);
    if (isObject(spawned) && typeof spawned.agent_id === 'string')
      this.thread.spawnCalls.set(this.intake.identity(spawned.agent_id), step);
  }
}

export function summaryOf(subject: string | undefined, ending: string | undefined): string | undefined {
  return subject && ending ? `${subject}, ${ending}` : (subject ?? ending);
}

function endingOf({ status, exitCode, runningAs }: CallResult): string | undefined {
  if (status === 'unfinished') return 'interrupted';
  if (runningAs !== undefined) return 'left running';
  return status === 'failed' && exitCode ? `exit code ${exitCode}` : undefined;
}

function listFiles(files: string[] = []): string | undefined {
  return files.length > 3 ? `${files.slice(0, 3).join(', ')}, …` : files.join(', ') || undefined;
}

/** The output of reading one file is that file's text. */
function syntaxOf({ type, files }: Step): string | undefined {
  return type === 'read' && files?.length === 1 ? /\w\.(\w{1,10})$/.exec(files[0]!)?.[1] : undefined;
}
