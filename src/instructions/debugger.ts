// The five queries on a project on disk, as the command and the library ask them.
import { oncePerKey } from '../common/collections.ts';
import { InputError } from '../common/error.ts';
import type { Context, Snapshot } from '../model/snapshot.ts';
import { type MaskedSnapshot, redactSnapshot } from '../redact/instructions.ts';
import { contextFrom } from './context.ts';
import { isInDependency, normaliseTyped } from './paths.ts';
import { PATH_FILTERS, type Queries } from './queries/answers.ts';
import { createQueries } from './queries/index.ts';
import type { Answered, InstructionDebugger, InstructionsOptions, Question } from './questions.ts';
import { History, isJoined } from './session/history.ts';
import { isContextOf } from './session/overlay.ts';
import { summarizeSession } from './session/summary.ts';
import { confined, type Reader } from './snapshot/confined.ts';
import { readProject } from './snapshot/index.ts';
import { dependenciesVisitedBy } from './join/logged-paths.ts';
import { stampOf } from './snapshot/stamp.ts';

/** Each can be many times the size of the one before, so it is read only when an answer needs it. */
const EXTENTS = ['loadable files', 'linked files', 'all Markdown'] as const;
export type Extent = (typeof EXTENTS)[number];

/** Each question about a dependency needs a reading of its own. */
const READINGS_KEPT = 6;

/** The question is well formed, but nothing has that name. */
export class UnknownSubject extends InputError {}

export interface DebuggerOptions extends InstructionsOptions {
  /**
   * For a server, which opens a new debugger when an instruction file changes. No question then reaches a file
   * outside the project, and what only a question has read is checked against the disk each time.
   */
  isServed?: boolean;
  /** Those that the served traces name. */
  secrets?: Iterable<string>;
  /** Given the first reading, masked. */
  onOpen?: (snapshot: Snapshot) => void;
}

/**
 * `first` is read at once: naming what the question needs spares it a second reading. With the loadable files
 * alone, `effective` is right but for `isDead`, which a link can clear.
 */
export function openDebugger(
  { root = '.', home, redact, run, isServed, secrets, onOpen }: DebuggerOptions,
  first: Extent = 'linked files',
): InstructionDebugger {
  // A session may have opened a file that is only linked.
  const least = run && first === 'loadable files' ? 'linked files' : first;
  const visitedByRun = run ? dependenciesVisitedBy(run, root) : [];
  const readUpTo: Reader = (extent, visited) =>
    readProject({
      root,
      home,
      visited: [...visitedByRun, ...visited],
      withoutReferences: extent === 'loadable files',
      withOtherMarkdown: extent === 'all Markdown',
    }).snapshot;
  const readSnapshot = isServed ? confined(readUpTo, root) : readUpTo;
  const read = oncePerKey(
    ([extent, ...visited]: [Extent, ...string[]]) => {
      const raw = readSnapshot(extent, visited);
      const masked = redactSnapshot(raw, { redact }, secrets);
      // A run knows the files by their masked paths.
      const history = run && isJoined(run) ? new History(run, masked.whole) : undefined;
      const queries = history
        ? createQueries(masked.whole, history)
        : withAnswersMasked(createQueries(masked.withNames), masked);
      return { queries, history, masked };
    },
    ([extent, ...visited]) => {
      const isWatched = extent !== 'all Markdown' && visited.length === 0;
      return [extent, ...visited, isServed && !isWatched ? stampOf(root, visited) : ''].join('\0');
    },
    READINGS_KEPT,
  );
  const { queries: instructions, history, masked } = read([least]);
  onOpen?.(masked.whole);

  function queriesFor({ workdir, target }: Question, needed: Extent, subject?: string): Queries {
    const visited = [workdir, target, subject].flatMap((path) =>
      path && isInDependency(`${normaliseTyped(path)}/`) ? path : [],
    );
    const extent = EXTENTS.indexOf(needed) > EXTENTS.indexOf(least) ? needed : least;
    return read([extent, ...visited]).queries;
  }

  function ask<Answer>(question: Question, answer: (context: Context) => Answer): Answered<Answer> {
    if (question.paths !== undefined && !PATH_FILTERS.includes(question.paths))
      throw new InputError(`The paths must be one of ${PATH_FILTERS.join(', ')}.`);
    if (history) {
      const { agent, workdir } = history.run.session;
      const [folder, target, command] = [question.workdir ?? workdir, question.target, question.command].map(
        (typed) => typed && masked.maskPath(typed),
      );
      const context = contextFrom({ agent: question.agent, workdir: folder, target, command }, agent);
      return {
        ...answer(context),
        ...(isContextOf(history, context) && { session: summarizeSession(history) }),
      };
    }
    const [first = 'claude', ...others] = question.agent ? [question.agent] : instructions.agentsInUse();
    const answers = [first, ...others].map((agent) => answer(contextFrom(question, agent)));
    return { ...answers[0]!, ...(!question.agent && { agents: answers }) };
  }

  function find<Answer>(
    context: Context,
    subject: string,
    answer: (queries: Queries) => Answer | undefined,
  ): Answer {
    const found =
      answer(queriesFor(context, 'linked files', subject)) ??
      answer(queriesFor(context, 'all Markdown', subject));
    if (found) return found;
    throw new UnknownSubject(
      `No instruction file, Markdown file or span here is called ${subject}; paths are relative to the root, and "instructions graph" lists the files.`,
    );
  }

  return {
    graph: (question = {}) => ask(question, (context) => queriesFor(context, 'linked files').graph(context)),
    effective: (question = {}) =>
      ask(question, (context) => queriesFor(context, 'loadable files').effective(context)),
    trace: (subject, question = {}) =>
      ask(question, (context) =>
        find(context, subject, (queries) => queries.trace(context, subject, question.paths)),
      ),
    search(phrase, question = {}) {
      if (phrase.trim() === '') throw new InputError('Give a phrase to search for.');
      return ask(question, (context) =>
        queriesFor(context, 'all Markdown').search(context, phrase, question.paths),
      );
    },
    source: (path, question = {}) =>
      ask(question, (context) => find(context, path, (queries) => queries.source(context, path))),
  };
}

function withAnswersMasked(queries: Queries, { maskAnswer }: MaskedSnapshot): Queries {
  return {
    ...queries,
    graph: (...question) => maskAnswer(queries.graph(...question)),
    effective: (...question) => maskAnswer(queries.effective(...question)),
    trace: (...question) => maskAnswer(queries.trace(...question)),
    search: (...question) => maskAnswer(queries.search(...question)),
    source: (...question) => maskAnswer(queries.source(...question)),
  };
}
