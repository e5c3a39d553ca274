import type { DraftStep } from '../../model/draft.ts';
import type { Evidence, Facts } from '../../model/evidence.ts';
import type { Claims } from '../../model/signals.ts';
import { facts, optionalFact } from '../facts.ts';
import { statusOf } from './ending.ts';
import { epochMilliseconds, millisecondsBetween } from './span.ts';
import { finishReasonOf, isModelCall, type SpanNode } from './tree.ts';

const WARNINGS = { 'missing-parent': 'parent span missing', 'parent-cycle': 'its own ancestor' };
const TITLES = { agent: 'Agent', model: 'Model call', tool: 'Tool call', other: 'Span' };
/** A package path would fill the row, and push out the summary. */
const QUALIFIED_METHOD = /^(?:[a-z][a-z\d_]{0,39}\.){2,12}([A-Z]\w*\.\w+)$/;

export function draftSteps(nodes: readonly SpanNode[]): DraftStep[] {
  const firstByDigest = new Map<string, string>();
  return nodes.map((node) => {
    const step = draftStep(node);
    const digest = step.call && node.span.call?.digest;
    if (digest === undefined) return step;
    const repeats = firstByDigest.get(digest);
    if (repeats === undefined) firstByDigest.set(digest, step.id);
    return { ...step, repeats };
  });
}

function draftStep(node: SpanNode): DraftStep {
  const { span, role, outcome, below } = node;
  const name = (role === 'other' && QUALIFIED_METHOD.exec(span.name)?.[1]) || span.name;
  const says = claimsOf(node);
  const step: DraftStep = {
    id: span.id,
    parentId: node.parent?.span.id,
    key: `span:${withoutIds(span.name)}`,
    name,
    kind: 'span',
    type: isModelCall(node) ? 'model' : undefined,
    model: role === 'model' ? span.meaning.model : undefined,
    span: {
      agentName: role === 'agent' ? span.meaning.agent : undefined,
      errorType: outcome.error?.type === 'Error' ? undefined : outcome.error?.type,
      modelCalls: (role !== 'model' && below.modelCalls) || undefined,
      toolCalls: below.toolCalls || undefined,
      httpStatus: span.meaning.httpStatus,
    },
    status: statusOf(node),
    errors: outcome.errors?.length ? outcome.errors : undefined,
    message: shownMessage(node),
    warning: warningOf(node),
    start: epochMilliseconds(span.start),
    duration: millisecondsBetween(span.start, span.end),
    usage: node.usage,
    source: span.origin.source,
    evidence: evidenceOf(node, name),
    signals: says && { says },
  };
  if (role === 'tool' && span.call) {
    // Its name, status, errors and evidence have been settled with those of the spans around it.
    const { name, status, errors, evidence, ...fields } = span.call.fields;
    const cutShort = step.status === 'unfinished' ? 'interrupted' : undefined;
    const call = fields.call && ({ ...fields.call, exitCode: outcome.exitCode, cutShort } as const);
    return { ...step, ...fields, type: step.status === 'ok' ? fields.type : undefined, call };
  }
  return step;
}

/** Some producers record the last answer only on the span around the requests. */
function claimsOf(node: SpanNode): Claims | undefined {
  const { span, logged, parent } = node;
  if (!isModelCall(node)) return undefined;
  return (
    span.notes.says ?? logged?.says ?? (parent?.lastModelCall === node ? parent.span.notes.says : undefined)
  );
}

export function shownMessage({ outcome }: SpanNode): string | undefined {
  return outcome.errors ? undefined : outcome.error?.message;
}

export function evaluationsOf({ span, logged }: SpanNode): Facts[] {
  return span.notes.evaluations.concat(logged?.evaluations ?? []);
}

/** Names are often URL paths. A number, or a long word with a digit, is taken for an id. */
export function withoutIds(name: string): string {
  return name.replace(/[\w-]+/g, (word) =>
    /^\d+$/.test(word) || (word.length >= 8 && /\d/.test(word)) ? '*' : word,
  );
}

function warningOf({ detached, span: { start, end } }: SpanNode): string | undefined {
  if (detached) return WARNINGS[detached];
  return start !== undefined && end !== undefined && end < start ? 'ends before it starts' : undefined;
}

function evidenceOf(node: SpanNode, shownName: string): Evidence[] {
  const { span, logged, role, outcome } = node;
  const { operation, agent, model, provider, httpStatus, usage } = span.meaning;
  const [code, message] = [outcome.error?.type, shownMessage(node)];
  const error: Evidence[] =
    !outcome.errors && (code ?? message) ? [{ type: 'error', title: 'Error', code, message }] : [];
  const elsewhere = node.isTwin ? 'on another span of the same response' : 'on the spans inside it';
  const shown = facts(TITLES[role], [
    optionalFact('Full name', shownName === span.name ? undefined : span.name),
    optionalFact('Error type', outcome.errors && code),
    optionalFact('Operation', operation),
    optionalFact('Agent', agent),
    optionalFact('Model', model),
    optionalFact('Provider', provider),
    optionalFact('Tokens counted', usage && !node.usage ? elsewhere : undefined),
    optionalFact('Finish reason', finishReasonOf(node)),
    optionalFact('HTTP status', httpStatus),
    optionalFact(
      'Handled exception',
      outcome.error ? undefined : (span.notes.exception ?? logged?.exception)?.type,
    ),
    optionalFact('Service', span.origin.service),
  ]);
  return error.concat(
    shown.facts.length > 0 ? shown : [],
    evaluationsOf(node),
    span.call?.fields.evidence ?? [],
    span.notes.evidence,
    logged?.evidence ?? [],
  );
}
