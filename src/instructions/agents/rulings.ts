// The things that an agent can do with a file, each with its verdict.
import { sum } from '../../common/collections.ts';
import type { InstructionFile, SpanBounds, SpanKind } from '../../model/snapshot.ts';
import { describeFolder } from '../paths.ts';
import {
  canBeSent,
  type ContextFact,
  type DocumentState,
  type ImportFault,
  type Trigger,
  type UnsentLines,
  type Verdict,
} from '../resolution.ts';

/** The fact of the context, beside the agent, on which a ruling hangs. */
interface Cause {
  fact: ContextFact;
  condition: string;
  trigger?: Trigger;
  isDeclared?: boolean;
}

export interface Ruling {
  state: DocumentState;
  active: boolean;
  rule: string;
  verdict: Verdict;
  cause?: Cause;
  /** The file that displaces it. */
  replacedBy?: string;
  unsent?: UnsentLines[];
  bytesSent?: number;
  bytesStripped?: number;
  unorderedIn?: string;
  importFault?: ImportFault;
}

function ruling(
  state: DocumentState,
  active: boolean,
  rule: string,
  summary: string,
  reason: string,
  fix?: string,
): Ruling {
  return { state, active, rule, verdict: fix === undefined ? { summary, reason } : { summary, reason, fix } };
}

export function atStart(rule: string, reason: string): Ruling {
  return ruling('loaded at start', true, rule, 'Sent at start', reason);
}

/** Sent at start, because of where the agent starts. */
export function onPathToWorkdir(rule: string, folder: string, workdir: string): Ruling {
  const reason = `It belongs to ${folder === workdir ? 'the working folder' : 'a folder above the working folder'}.`;
  const condition = `started in or below ${describeFolder(folder)}`;
  return { ...atStart(rule, reason), cause: { fact: 'workdir', condition } };
}

export function onRead(rule: string, trigger: Trigger, isRead: boolean, target?: string): Ruling {
  const reason =
    target === undefined ? 'No file has been read yet.' : `${target} is ${isRead ? '' : 'not '}such a file.`;
  const cause = readingCause(trigger);
  return { ...ruling('on demand', isRead, rule, `Sent once ${cause.condition}`, reason), cause };
}

export function readingCause(trigger: Trigger): Cause {
  const { folder, globs } = trigger;
  const matching = globs ? ` matching ${globs.join(', ')}` : '';
  const under = folder === '.' ? '' : ` under ${folder}/`;
  return {
    fact: 'target',
    condition: `a file${matching}${under} is read`,
    trigger,
    isDeclared: globs !== undefined,
  };
}

/** `invocation` is the command as typed, such as `/review`. */
export function invoked(rule: string, invocation: string): Ruling {
  return { ...atStart(rule, `The user invokes ${invocation}.`), cause: invocationCause(invocation) };
}

export function untilInvoked(rule: string, invocation: string, reason: string): Ruling {
  return {
    ...waiting(rule, `Sent once ${invocation} is invoked`, reason),
    cause: invocationCause(invocation),
  };
}

export function listed(rule: string, reason: string, invocation?: string): Ruling {
  const result = ruling('listed only', false, rule, 'Listed only', reason);
  return invocation === undefined ? result : { ...result, cause: invocationCause(invocation) };
}

function invocationCause(invocation: string): Cause {
  return { fact: 'command', condition: `${invocation} is invoked`, isDeclared: true };
}

export function waiting(rule: string, summary: string, reason: string, fix?: string): Ruling {
  return ruling('on demand', false, rule, summary, reason, fix);
}

export function shadowed(rule: string, replacedBy: string, reason: string, fix?: string): Ruling {
  return { ...ruling('shadowed', false, rule, 'Never sent', reason, fix), replacedBy };
}

export function never(rule: string, reason: string, fix?: string): Ruling {
  return ruling('never', false, rule, 'Never sent', reason, fix);
}

export function uncertain(rule: string, summary: string, reason: string, fix?: string): Ruling {
  return ruling('uncertain', false, rule, summary, reason, fix);
}

/** Marks a ruling as the refusal of an import for where the file lies, or for what it is. */
export function refusedImport(result: Ruling): Ruling {
  return { ...result, importFault: 'place or type' };
}

export function hasText(file: InstructionFile): boolean {
  return file.spans.length > 0 || (file.unread !== undefined && file.unread !== 'unreadable');
}

/** An empty file sends nothing, whatever else holds. */
export function unlessEmpty(file: InstructionFile, result: Ruling): Ruling {
  if (hasText(file) || !canBeSent(result)) return result;
  return never(result.rule, file.unread ? 'The file cannot be read.' : 'The file is empty.');
}

/** Why an agent removes each kind of span that it does not send. */
export type StripReasons = Partial<Record<SpanKind, string>>;

/** Marks the spans of these kinds as stripped. */
export function stripping(file: InstructionFile, result: Ruling, reasons: StripReasons): Ruling {
  const unsent = file.spans.flatMap((span) => strippedLines(span, reasons) ?? []);
  if (unsent.length === 0 || !canBeSent(result)) return result;
  const bytesStripped = sum(
    file.spans.map((span) => (strippedLines(span, reasons) && span.hiddenBytes) ?? 0),
  );
  return { ...result, bytesStripped, ...(result.active && { unsent }) };
}

export function strippedLines(
  { kind, lineStart, lineEnd, hiddenBytes }: SpanBounds,
  reasons: StripReasons,
): UnsentLines | undefined {
  const keepsText = kind === 'html' && hiddenBytes !== undefined;
  const reason = reasons[keepsText ? 'comment' : kind];
  if (reason === undefined) return undefined;
  return keepsText
    ? { lineStart, lineEnd, keepsText, verdict: { summary: 'Sent without its comment', reason } }
    : { lineStart, lineEnd, verdict: { summary: 'Stripped', reason } };
}
