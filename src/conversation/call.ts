import { hash } from 'node:crypto';
import { groupBy, sum, unique } from '../common/collections.ts';
import { recognise, type Recognised } from '../diagnose/diagnostics/index.ts';
import { checkOf, wasCutOff } from '../diagnose/probes/check.ts';
import { probeCommand, probeTool, type CommandSignals } from '../diagnose/probes/command.ts';
import { probeEdits } from '../diagnose/probes/edit.ts';
import { outputDigestOf } from '../diagnose/probes/text.ts';
import type { Call, FileChange } from '../model/call.ts';
import type { DraftStep } from '../model/draft.ts';
import type { Evidence } from '../model/evidence.ts';
import type { StepStatus } from '../model/report.ts';
import type { RunIntake } from '../redact/intake.ts';
import { changeOf, diffOf, type Edit } from './edits.ts';
import { recogniseComplaints, showableErrors } from './error-text.ts';
import type { Workplace } from './workplace.ts';
import { isParts, mediaOf, textOf } from './parts.ts';
import { isPath, locate } from './paths.ts';
import { formsOfCall } from './shell/forms.ts';
import { readCommand, type CommandReading } from './shell/index.ts';
import type { Action, Result } from './types.ts';
import { isShortName, wordFacts, wordOf } from './words.ts';

/** Of a command that prints over several results, this much of the earlier ones is searched for its errors. */
const EARLIER_OUTPUT_KEPT = 50_000;
const ERROR_OUTPUT_SCANNED = 20_000;
const LINE_NUMBER = /^ *\d+[\t→]/gm;

export type CallFields = Pick<
  DraftStep,
  | 'key'
  | 'name'
  | 'kind'
  | 'type'
  | 'status'
  | 'call'
  | 'files'
  | 'edits'
  | 'errors'
  | 'tests'
  | 'evidence'
  | 'signals'
>;

/** Turns what a tool was given and what it returned into the facts of a step. */
export class ToolCall {
  /** Equal for the same call again. It is never published, since a short command could be guessed from it. */
  readonly digest: string;
  /** As of the latest result. They are replaced, and never changed. */
  fields: CallFields;
  readonly #workdir?: string;
  readonly #probed: CommandSignals;
  readonly #onlyPrints?: boolean;
  #earlierOutput = '';

  constructor(
    tool: string,
    private readonly input: unknown,
    readonly action: Action,
    private readonly intake: RunIntake,
    private readonly workplace: Workplace,
  ) {
    this.digest = hash('sha1', JSON.stringify(action.does === 'run' ? action : [tool, input]), 'base64');
    this.#workdir = 'workdir' in action ? action.workdir : undefined;
    const name = isShortName(tool) ? tool : (wordOf(tool) ?? 'Unnamed tool');
    const { does, subject, reads = [], edits = [], onlyPrints, commands } = this.#work();
    this.#onlyPrints = onlyPrints;
    const deleted = edits.flatMap((edit) => ('deleted' in edit ? this.#locate(edit.path) : []));
    this.#probed = commands
      ? probeCommand(commands, deleted, workplace.cwd !== undefined)
      : probeTool(tool, action.does);
    const { plan, signals } = this.#probed;
    if (commands && intake.keepsCommandForms)
      signals.commands = formsOfCall(commands, (folder) => this.#locate(folder));
    const touched = this.#touched(reads, edits);
    const object = does === 'other' ? name : does === 'run' ? subject : (touched.files?.join(' ') ?? subject);
    this.fields = {
      key: `${does === 'other' ? 'tool' : does}:${object ?? ''}`,
      name,
      kind: 'call',
      status: 'unfinished',
      call: {
        does,
        subject,
        ...('isPlanning' in action && { isPlanning: true }),
        cutShort: 'no result',
        check: plan && { kind: plan.kinds[0]! },
      },
      signals,
      ...touched,
      evidence: [this.#inputEvidence(touched.files?.[0], subject, edits)],
    };
    intake.noteNames(this.fields.key, name, subject);
  }

  /** May be called again while the work goes on. */
  take(result: Result): void {
    const { fields, action, workplace } = this;
    const { output, exitCode } = result;
    const { does, subject, isPlanning } = fields.call!;
    const text = outputText(output);
    const mayHoldErrors =
      does === 'run' || this.#probed.plan || (result.status ?? (exitCode === 0 ? 'ok' : 'failed')) !== 'ok';
    const found = mayHoldErrors ? this.#recognise(this.#earlierOutput + text, result) : undefined;
    if (result.status === 'running')
      this.#earlierOutput = `${this.#earlierOutput}${text}\n`.slice(-EARLIER_OUTPUT_KEPT);

    // What a read or a search prints is the file's own text, which can speak of errors.
    const showsFailure =
      does === 'run'
        ? !!(found?.errors.length || found?.tests?.failed)
        : !!found?.errors.length && text.length - found.rest.length > found.rest.length;
    const isInferred = result.status === undefined && exitCode === undefined && showsFailure;
    const status = statusOf(result, isInferred);
    const isOver = status === 'ok' || status === 'failed';
    const isLogged = result.status !== undefined || exitCode !== undefined;
    const isRejected = status === 'failed' && !!found?.rejection && found.rejection !== 'denied';
    const plan = this.#probed.plan ?? (found?.tests && this.#probed.planIfCounted);
    const check =
      plan && isOver && !isRejected
        ? checkOf(plan, found!, isLogged ? status === 'ok' : undefined)
        : fields.call!.check;
    const keepsErrors =
      (check?.result !== undefined && check.result !== 'passed') ||
      status === 'failed' ||
      status === 'refused' ||
      !!found?.tests?.failed ||
      !!found?.errors[0]?.test;
    const touched =
      result.reads?.length || result.edits?.length
        ? this.#touched(result.reads ?? [], result.edits ?? [])
        : {};
    const next: CallFields = {
      ...fields,
      ...touched,
      status,
      call: {
        does,
        subject,
        exitCode,
        cutShort: CUT_SHORT[result.status ?? 'ok'],
        ...(isInferred && { isInferred }),
        ...(isPlanning && { isPlanning }),
        check,
      },
      errors:
        keepsErrors && found?.errors.length
          ? showableErrors(found.errors, workplace, action, this.input)
          : undefined,
      tests: found?.tests,
    };
    if (keepsErrors) this.intake.learnSecretsIn(text.slice(-ERROR_OUTPUT_SCANNED));
    for (const { message = '' } of found?.errors ?? []) this.intake.noteDiagnostic(message);
    next.signals = {
      ...next.signals,
      isRejected,
      wasCutOff: result.status === 'interrupted' || (status === 'failed' && wasCutOff(found?.errors ?? [])),
      breaksSyntax: found?.rejection === 'breaks-syntax',
      output:
        output === undefined || mediaOf(output).length > 0
          ? undefined
          : outputDigestOf(typeof output === 'object' && !isParts(output) ? JSON.stringify(output) : text),
    };
    if (next.type === 'read' && status !== 'ok') next.type = undefined;
    const evidence = output === undefined ? [] : this.#outputEvidence(next, output, text, found?.rest);
    const facts = wordFacts(result.grounds);
    if (facts.length > 0) evidence.unshift({ type: 'facts', title: 'Denial', facts });
    this.fields = { ...next, evidence: fields.evidence.concat(evidence) };
  }

  #recognise(text: string, { status, exitCode }: Result): Recognised {
    if (!this.#onlyPrints || status === 'refused') return recognise(text);
    // With no exit code, the agent may have turned the command down, in words of its own.
    const whole = status === 'failed' && !exitCode ? recognise(text) : undefined;
    return whole?.rejection ? whole : recogniseComplaints(text, this.fields.call!.subject);
  }

  #work(): Pick<Call, 'does' | 'subject'> &
    Partial<Pick<CommandReading, 'reads' | 'edits' | 'onlyPrints' | 'commands'>> {
    const { action } = this;
    switch (action.does) {
      case 'run': {
        const { programs, ...reading } = readCommand(action.command, action.dialect);
        return { ...reading, subject: programs };
      }
      case 'read':
        return { does: 'read', reads: action.paths };
      case 'search':
        return {
          does: 'search',
          subject: action.folder && isPath(action.folder) ? this.#locate(action.folder) : undefined,
        };
      case 'edit':
        return { does: 'edit', edits: action.edits };
      case 'delegate':
        return { does: 'delegate', subject: wordOf(action.agent) };
      default:
        return { does: 'other', subject: action.does === 'other' ? wordOf(action.skill) : undefined };
    }
  }

  #touched(allReads: string[], allEdits: Edit[]): Pick<DraftStep, 'type' | 'files' | 'edits' | 'signals'> {
    const [reads, edits] = [allReads.filter(isPath), allEdits.filter(({ path }) => isPath(path))];
    if (edits.length === 0)
      return reads.length === 0
        ? {}
        : { type: 'read', files: unique(reads.map((path) => this.#locate(path))) };
    const byPath = groupBy(edits, ({ path }) => this.#locate(path));
    return {
      files: [...byPath.keys()],
      edits: Array.from(byPath, ([path, all]) => totalOf(path, all.map(changeOf))),
      signals: {
        ...this.#probed.signals,
        edits: Array.from(byPath.values(), (all) => probeEdits(all, this.#probed.edit)),
      },
    };
  }

  #locate(path: string): string {
    return locate(this.workplace.cwd, this.#workdir, path);
  }

  #inputEvidence(file: string | undefined, subject: string | undefined, edits: Edit[]): Evidence {
    const { action, input, intake } = this;
    const shown = (title: string, value: unknown, syntax?: string): Evidence =>
      intake.content(title, 'input', value, syntax, input);
    // Codex's edits come through its shell, and read better as what they are.
    const isPatch = intake.keepsContent && subject === 'apply_patch' && edits.length > 0;
    if (action.does === 'run' && !isPatch)
      return action.script === undefined
        ? shown('Command', action.command, action.dialect ?? 'bash')
        : shown('Script', action.script, action.command.startsWith('python') ? 'python' : 'js');
    if (action.does === 'delegate' && action.task !== undefined)
      return intake.content('Task', 'prompt', action.task, 'markdown', input);
    const [edit, ...others] = edits;
    if (edit && 'whole' in edit && others.length === 0)
      return shown('File text', edit.whole, extensionOf(file));
    const diff =
      edit && intake.keepsContent
        ? diffOf([edit, ...others].map((each) => ({ ...each, path: this.#locate(each.path) })))
        : '';
    return diff ? shown('Edit', diff, 'diff') : shown('Input', input);
  }

  #outputEvidence(
    { type, files, call }: CallFields,
    output: unknown,
    text: string,
    quotable?: string,
  ): Evidence[] {
    const { intake } = this;
    const media = mediaOf(output);
    if (text === '' && media.length > 0) return media;
    if (type === 'read' && files?.length === 1) {
      const fileText = intake.keepsContent ? text.replace(LINE_NUMBER, '') : text;
      return [
        intake.content('File text', 'output', fileText, extensionOf(files[0]), quotable ?? text),
        ...media,
      ];
    }
    const value = isParts(output) ? text : output;
    return [
      intake.content(
        'Output',
        'output',
        value,
        call?.does === 'delegate' ? 'markdown' : undefined,
        quotable ?? value,
      ),
      ...media,
    ];
  }
}

const CUT_SHORT: Partial<Record<NonNullable<Result['status']>, Call['cutShort']>> = {
  interrupted: 'interrupted',
  running: 'left running',
};

function statusOf({ status, exitCode }: Result, showsFailure: boolean): StepStatus {
  if (status === 'interrupted' || status === 'running') return 'unfinished';
  return status ?? (exitCode || showsFailure ? 'failed' : 'ok');
}

/** A structured result holds its text in its strings, such as `stdout` and `stderr`. */
function outputText(output: unknown): string {
  if (typeof output !== 'object' || output === null || isParts(output)) return textOf(output);
  return Object.values(output).map(textOf).filter(Boolean).join('\n');
}

function totalOf(path: string, changes: FileChange[]): FileChange {
  const total = (side: 'added' | 'removed'): number | undefined =>
    changes.some((change) => change[side] === undefined)
      ? undefined
      : sum(changes.map((change) => change[side]!));
  return { path, added: total('added'), removed: total('removed') };
}

function extensionOf(file = ''): string | undefined {
  return /\w\.(\w{1,12})$/.exec(file)?.[1]?.toLowerCase();
}
