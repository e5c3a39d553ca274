// Corrects a predicted resolution by what a session's root agent got. The log wins, and both are stated.
import { groupBy } from '../../common/collections.ts';
import type { Context, InstructionFile } from '../../model/snapshot.ts';
import { STRIPPED } from '../agents/claude/loader.ts';
import { type StripReasons, strippedLines } from '../agents/rulings.ts';
import type { Link, Resolution, ResolvedDocument, UnsentLines, Verdict } from '../resolution.ts';
import { ROOT_AGENT, type Arrival, type History } from './history.ts';
import { caveatsOf, NOT_REACHED } from './wording.ts';

/** The rule of a ruling that the log made. */
const LOG = 'log';
const CHANGED_SINCE = {
  summary: 'Not sent in this session',
  reason: 'The file was loaded, but its logged text lacks this passage as it now reads.',
};

/** A log's load records say nothing of commands, so a context with one is a plain prediction. */
export function isContextOf({ run: { session } }: History, { agent, workdir, command }: Context): boolean {
  return agent === session.agent && workdir === session.workdir && command === undefined;
}

export function overlaySession(predicted: Resolution, history: History): Resolution {
  if (!isContextOf(history, predicted.context)) return predicted;
  const { arrivals } = history.of(ROOT_AGENT);
  const loads = new Map<string, Arrival>();
  for (const arrival of arrivals) {
    const { path, how } = arrival;
    if (path && how !== 'opened' && !loads.has(path) && history.forecast.fileAt(path))
      loads.set(path, arrival);
  }
  const predictions = new Map(predicted.documents.map((document) => [document.path, document]));
  const opened = new Set(arrivals.filter(({ how }) => how === 'opened').map(({ path }) => path!));
  const loadedByAnyAgent = new Set(history.run.session.loads.map(({ path }) => path));
  const predictionOf = (path: string): ResolvedDocument => predictions.get(path) ?? unforeseen(path);

  const sent = [...loads].map(([path, arrival]) => asLoaded(predictionOf(path), arrival, history));
  const others = [...new Set([...predictions.keys(), ...opened])]
    .filter((path) => !loads.has(path))
    .map((path) => {
      const remarks = [
        ...(opened.has(path)
          ? ['The agent opened the file by itself, so the model saw it as a tool result.']
          : []),
        ...(loadedByAnyAgent.has(path) ? ['A subagent loaded it.'] : []),
      ];
      return asNotLoaded(predictionOf(path), remarks, history);
    });

  const linksInto = groupBy(predicted.links, ({ to }) => to);
  const links = [
    ...sent.flatMap((document) => linksOfLoad(document, linksInto.get(document.path) ?? [], loads)),
    ...predicted.links
      .filter(({ to }) => !loads.has(to))
      .map((link) => (link.relation === 'overrides' ? link : { ...link, matched: false })),
  ];
  const entries = new Set(links.filter(({ from }) => 'fact' in from).map(({ to }) => to));
  const documents = [...sent.map((each) => ({ ...each, isEntry: entries.has(each.path) })), ...others];
  return { context: predicted.context, documents, links };
}

function unforeseen(path: string): ResolvedDocument {
  const verdict = { summary: 'Never sent', reason: 'This agent does not look for the file.' };
  return {
    path,
    kind: 'referenced',
    isEntry: false,
    discovery: 'named in the log',
    state: 'never',
    active: false,
    verdict,
    rule: LOG,
  };
}

function asLoaded(predicted: ResolvedDocument, arrival: Arrival, history: History): ResolvedDocument {
  const { path, active, state } = predicted;
  const isClaude = history.run.session.agent === 'claude';
  const file = history.forecast.fileAt(path)!;
  const keepsCut = state === 'cut' && active && arrival.status !== 'same';
  return {
    ...predicted,
    active: true,
    state:
      keepsCut || arrival.status === 'cut'
        ? 'cut'
        : arrival.when === 'start'
          ? 'loaded at start'
          : 'on demand',
    verdict: verdictOfLoad(predicted, arrival),
    unsent: [
      ...((keepsCut && predicted.unsent) || []),
      ...unsentLines(file, arrival, isClaude ? STRIPPED : {}),
    ],
    bytesSent: keepsCut ? predicted.bytesSent : undefined,
  };
}

function unsentLines(
  { spans }: InstructionFile,
  { spansNotSent }: Arrival,
  stripped: StripReasons,
): UnsentLines[] {
  const newer = new Set(spansNotSent);
  return spans.flatMap((span) => {
    const { lineStart, lineEnd } = span;
    const lost = strippedLines(span, stripped);
    if (lost) return [lost];
    return newer.has(lineStart) ? [{ lineStart, lineEnd, verdict: CHANGED_SINCE }] : [];
  });
}

function verdictOfLoad({ active, state, verdict }: ResolvedDocument, arrival: Arrival): Verdict {
  const isAtStart = arrival.when === 'start';
  const condition = state === 'on demand' ? `${verdict.summary}.` : verdict.reason;
  if (arrival.how === 'predicted') {
    const summary = isAtStart ? `${verdict.summary} (predicted)` : 'Sent during the session (predicted)';
    return {
      ...verdict,
      summary,
      reason: isAtStart ? verdict.reason : `${condition} The session read such a file.`,
    };
  }
  const caveats = caveatsOf(arrival).join(', ');
  const isExpected = active || (state === 'on demand' && !isAtStart);
  return {
    summary: `${isAtStart ? 'Loaded at start' : 'Loaded during the session'}${caveats && ` (${caveats})`}`,
    reason: `The log shows it. ${isExpected ? condition : describePrediction(verdict)}`,
    ...(state === 'cut' && arrival.status === 'cut' && { fix: verdict.fix }),
  };
}

function asNotLoaded(predicted: ResolvedDocument, remarks: string[], history: History): ResolvedDocument {
  const { path, active, state, verdict } = predicted;
  const withRemarks = (reason: string): string => [reason, ...remarks].join(' ');
  const isMissed = history.run.session.disagreements.some(
    (each) => each.kind === 'not loaded' && each.path === path,
  );
  if (!active && (state !== 'on demand' || predicted.command !== undefined))
    return { ...predicted, verdict: { ...verdict, reason: withRemarks(verdict.reason) } };

  const evidence = history.recordsLoads
    ? 'The log shows no load of it by the main agent.'
    : 'No step is known to have brought it in.';
  const expectation =
    state !== 'on demand'
      ? describePrediction(verdict)
      : isMissed
        ? `The prediction was "${verdict.summary}", and the session read such a file.`
        : `${verdict.summary}.${active ? ` It ${NOT_REACHED}.` : ''}`;
  return {
    ...predicted,
    active: false,
    state: state === 'on demand' ? state : 'never',
    verdict: {
      summary: `Not loaded in this session${history.recordsLoads ? '' : ' (predicted)'}`,
      reason: withRemarks(`${evidence} ${expectation}`),
    },
    unsent: undefined,
    bytesSent: undefined,
  };
}

function describePrediction({ summary, reason }: Verdict): string {
  return `The prediction was "${summary}: ${reason}"`;
}

/** The predicted causes that held, or else one link that stands for the load. */
function linksOfLoad(
  { path, verdict, rule }: ResolvedDocument,
  predicted: Link[],
  loads: Map<string, Arrival>,
): Link[] {
  const isObserved = loads.get(path)!.how === 'observed';
  const detail = `${verdict.summary}: ${verdict.reason}`;
  const links = predicted.map((link): Link => {
    if (link.relation === 'overrides') return { ...link, matched: false };
    if ('path' in link.from) return { ...link, matched: loads.has(link.from.path) };
    return link.matched && isObserved ? { ...link, provenance: 'observed', detail } : link;
  });
  if (links.some(({ matched }) => matched)) return links;

  const condition = links.find(({ relation }) => relation === 'activates')?.condition;
  const provenance = isObserved ? 'observed' : 'inferred';
  return [
    {
      from: { fact: 'agent' },
      to: path,
      relation: 'discovers',
      condition,
      matched: true,
      provenance,
      detail,
      rule,
    },
    ...links.filter(({ from }) => 'path' in from),
  ];
}
