import type { Evidence, Fact } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import type { Step } from '../../model/report.ts';
import { formatCount, plural } from '../../common/units.ts';
import { commonFact, facts, marked, optionalFact, present } from '../facts.ts';
import { sharedText } from '../shared.ts';
import { statusOf } from './ending.ts';
import type { Labels, Role } from './meaning.ts';
import { epochMilliseconds, millisecondsBetween, type Service, type Span } from './span.ts';
import { isModelCall, ownsUsage, type SpanNode } from './tree.ts';

const WARNINGS = { 'missing-parent': 'parent span missing', 'parent-cycle': 'its own ancestor' };
const TITLES = { agent: 'Agent', model: 'Model call', tool: 'Tool call', other: 'Span' };
const QUALIFIED_METHOD = /^(?:[a-z][a-z\d_]{0,39}\.){2,12}([A-Z]\w*\.\w+)$/;

/** A span never changes, so its step does only with its place in the tree. */
export function stepOf(node: SpanNode): Step {
  const { span, parent, detached, below } = node;
  const { drafted } = span;
  const isCurrent =
    drafted &&
    drafted.step.parentId === parent?.span.id &&
    drafted.step.status === statusOf(node) &&
    drafted.detached === detached &&
    drafted.modelCalls === below.modelCalls &&
    drafted.toolCalls === below.toolCalls &&
    drafted.hasUsage === below.hasUsage;
  if (isCurrent) return drafted.step;
  const { modelCalls, toolCalls, hasUsage } = below;
  span.drafted = { step: draftStep(node), detached, modelCalls, toolCalls, hasUsage };
  return span.drafted.step;
}

export function draftStep(node: SpanNode): Step {
  const { span } = node;
  const { key, name } = namesOf(span.role, span.name);
  return {
    id: span.id,
    parentId: node.parent?.span.id,
    key,
    name,
    kind: span.role === 'tool' ? 'call' : 'span',
    type: isModelCall(node) ? 'model' : undefined,
    status: statusOf(node),
    summary: summaryOf(node),
    message: span.error?.message,
    warning: warningOf(node),
    start: epochMilliseconds(span.start),
    duration: millisecondsBetween(span.start, span.end),
    usage: ownsUsage(node) ? span.usage : undefined,
    source: span.source,
    evidence: evidenceOf(node, name),
  };
}

/** Names are often URL paths. A number, or a long word with a digit, is taken for an id. */
export function withoutIds(name: string): string {
  return name.replace(/[\w-]+/g, (word) =>
    /^\d+$/.test(word) || (word.length >= 8 && /\d/.test(word)) ? '*' : word,
  );
}

export function countOf(count: number | undefined): string | undefined {
  return count === undefined ? undefined : formatCount(count);
}

const namesOf = remembered((role: Role, name: string): Pick<Step, 'key' | 'name'> => ({
  key: role === 'tool' ? `call:${name}` : `span:${withoutIds(name)}`,
  // A package path would fill the row, and push out the summary.
  name: role === 'other' ? (QUALIFIED_METHOD.exec(name)?.[1] ?? name) : name,
}));

function warningOf({ detached, span: { start, end } }: SpanNode): string | undefined {
  if (detached) return WARNINGS[detached];
  return start !== undefined && end !== undefined && end < start ? 'ends before it starts' : undefined;
}

/** A span around calls counts them, which tells the agent's work from plumbing while both are folded. */
function summaryOf(node: SpanNode): string | undefined {
  const { span, below } = node;
  if (span.answer !== undefined && !span.error) return span.answer;
  const subject =
    span.role === 'model' ? span.labels.model : span.role === 'agent' ? span.labels.agent : undefined;
  const tokens = ownsUsage(node) ? span.usage : undefined;
  const parts = [
    // The base class says no more than the status does.
    span.error?.type !== 'Error' && span.error?.type,
    subject !== undefined && !span.name.includes(subject) && subject,
    tokens &&
      tokens.inputTokens + tokens.outputTokens > 0 &&
      `${plural(tokens.inputTokens, 'token')} in, ${formatCount(tokens.outputTokens)} out`,
    span.role !== 'model' && below.modelCalls > 0 && plural(below.modelCalls, 'model call'),
    below.toolCalls > 0 && plural(below.toolCalls, 'tool call'),
    span.labels.httpStatus && `HTTP ${span.labels.httpStatus}`,
  ];
  const summary = parts.filter(Boolean).join(', ');
  return (tokens ? summary : sharedText(summary)) || undefined;
}

function evidenceOf(node: SpanNode, shownName: string): Evidence[] {
  const { span } = node;
  const shown = factsOf(node, shownName);
  const isPlumbing = span.role === 'other' && !span.error;
  return isPlumbing ? joined(shown, span.content) : errorOf(span).concat(shown, span.content);
}

/** HTTP requests and other plumbing mostly have the same evidence. */
const joined = remembered((first: Evidence[], second: Evidence[]) => first.concat(second));

function errorOf({ error }: Span): Evidence[] {
  if (error?.type === undefined && error?.message === undefined) return [];
  return [{ type: 'error', title: 'Error', code: error.type, message: error.message }];
}

function factsOf(node: SpanNode, shownName: string): Evidence[] {
  const { name, role, labels, usage, cachedTokens, handledException, service } = node.span;
  const { before, after, alone } = labelFacts(
    role,
    labels,
    service,
    shownName === name ? undefined : name,
    handledException,
  );
  if (!usage && cachedTokens === undefined) return alone;
  const tokens = present([
    tokenFact('Input tokens', usage?.inputTokens),
    tokenFact('Cached input tokens', cachedTokens),
    tokenFact('Output tokens', usage?.outputTokens),
    commonFact('Tokens counted', usage && !ownsUsage(node) ? 'on the spans inside it' : undefined),
  ]);
  return [facts(TITLES[role], before.concat(tokens, after))];
}

const tokenFact = remembered((label: string, count: number | undefined): Fact | undefined =>
  marked('volatile', optionalFact(label, countOf(count))),
);

/** The facts that go before and after the token counts, and the evidence of a span that has no counts. */
const labelFacts = remembered(
  (role: Role, labels: Labels, service: Service, fullName?: string, handledException?: string) => {
    const before = present([
      optionalFact('Full name', fullName),
      optionalFact('Operation', labels.operation),
      optionalFact('Agent', labels.agent),
      optionalFact('Model', labels.model),
      optionalFact('Provider', labels.provider),
    ]);
    const after = present([
      optionalFact('Finish reason', labels.finishReason),
      optionalFact('HTTP status', labels.httpStatus),
      optionalFact('Handled exception', handledException),
      optionalFact('Service', service.name),
    ]);
    const all = before.concat(after);
    return { before, after, alone: all.length === 0 ? [] : [facts(TITLES[role], all)] };
  },
);
