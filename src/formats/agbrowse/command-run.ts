import type { DraftRun } from '../../model/draft.ts';
import type { Evidence } from '../../model/evidence.ts';
import { leadingRun } from '../../report/outcome.ts';
import { remembered } from '../../common/remembered.ts';
import { fact, facts, inferredFact, marked, optionalFact } from '../facts.ts';
import { NONE } from '../shared.ts';
import { commandStory, FIRST_COMMAND_ID, type Story } from './command-steps.ts';
import { sessionHashOf, withheldOf, type Command } from './command.ts';
import { metadataFacts, producerOf } from './metadata.ts';
import { NO_TARGET, targetEvidence } from './target.ts';
import { earliest } from './values.ts';

const NO_BROWSER_TARGET = fact('Browser target', undefined);
const NO_SESSION = facts('Session', [fact('Session', undefined), NO_BROWSER_TARGET]);
const NO_TARGET_EVIDENCE = targetEvidence(NO_TARGET);

const onlySource = remembered((path: string) => [path]);

/** `commands` share a trace id; nearly always there is one. */
export function commandRun(commands: Command[]): DraftRun {
  const stories = commands.map((command, index) =>
    commandStory(command, index === 0 ? FIRST_COMMAND_ID : `command-${index + 1}`),
  );
  const story = stories.length === 1 ? stories[0]! : wholeStory(stories);
  const last = commands.at(-1)!;
  const about = metadataFacts(story.metadata);
  const session = sessionFacts(last);
  const run: DraftRun = {
    id: last.traceId ?? untracedId(last),
    key: story.title,
    title: story.title,
    outcome: story.outcome,
    diagnosis: story.diagnosis,
    producer: producerOf(story.metadata),
    traceId: last.traceId,
    start: story.start,
    sources: sourcesOf(commands),
    evidence: story.hasTarget ? [about, session] : [about, session].concat(NO_TARGET_EVIDENCE),
    steps: story.steps,
    transitions: NONE,
    stops: NONE,
    decisions: NONE,
    withheld: commands.flatMap(withheldOf),
  };
  if (story.duration !== undefined) run.duration = story.duration;
  return run;
}

/** The worst record speaks for the trace. One without a result is no gap when another follows it. */
function wholeStory(stories: Story[]): Story {
  const ended = stories.filter((story, index) => story.outcome !== 'unknown' || index === stories.length - 1);
  return {
    ...leadingRun(ended.toReversed())!,
    start: stories.reduce<number | undefined>((first, story) => earliest(first, story.start), undefined),
    duration: undefined,
    hasTarget: stories.some((story) => story.hasTarget),
    steps: stories.flatMap((story) => story.steps),
  };
}

function untracedId({ stored, output, watch, timeline, source }: Command): string {
  return stored && !(output ?? watch ?? timeline) ? stored.session.hash : `${source.path}:${source.line}`;
}

function sessionFacts(command: Command): Evidence {
  const { stored, trace } = command;
  const hash = sessionHashOf(command) ?? stored?.session.hash;
  const targetHash = trace?.targetHash ?? stored?.session.targetHash;
  if (hash === undefined && targetHash === undefined) return NO_SESSION;
  const target = targetHash === undefined ? NO_BROWSER_TARGET : fact('Browser target', targetHash);
  if (!stored) return facts('Session', [fact('Session', hash), target]);
  return facts('Session', [
    stored.isGuess ? inferredFact('Session', stored.session.hash) : fact('Session', hash),
    stored.isGuess ? marked('volatile', inferredFact('Joined by', 'provider and time')) : undefined,
    target,
    optionalFact('Status in the store', stored.session.status),
  ]);
}

function sourcesOf(commands: Command[]): string[] {
  const paths = new Set<string>();
  for (const { trace, output, watch, timeline, stored } of commands) {
    for (const part of [trace, output, watch, timeline, stored?.session])
      if (part) paths.add(part.source.path);
  }
  return paths.size === 1 ? onlySource([...paths][0]!) : [...paths];
}
