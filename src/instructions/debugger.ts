// The five queries on a project on disk, as the command and the library ask them.
import { InputError } from '../model/error.ts';
import { AGENT_NAMES, type Context } from '../model/snapshot.ts';
import { redactSnapshot } from '../redact/instructions.ts';
import { contextFrom, normalisePath } from './context.ts';
import { isInDependency } from './paths.ts';
import type { Queries } from './queries/answers.ts';
import { cached } from './queries/collections.ts';
import { createQueries } from './queries/index.ts';
import type { Answered, InstructionDebugger, InstructionsOptions, Question } from './questions.ts';
import { History, isJoined } from './session/history.ts';
import { isContextOf } from './session/overlay.ts';
import { summarizeSession } from './session/summary.ts';
import { readProject, type ProjectOptions } from './snapshot/index.ts';
import { dependenciesVisitedBy } from './snapshot/logged-paths.ts';

type Extent = Pick<ProjectOptions, 'withOtherMarkdown' | 'visited'>;

/** Each question about a dependency needs a reading of its own. */
const READINGS_KEPT = 6;

/** `forSearch` spares a search the first, smaller reading of the project. */
export function openDebugger(
  { root = '.', home, redact, run }: InstructionsOptions,
  forSearch = false,
): InstructionDebugger {
  const visitedByRun = run ? dependenciesVisitedBy(run, root) : [];
  // The project's other Markdown can be many times the size of its instructions, so it is read only when needed.
  const read = cached(
    (extent: Extent) => {
      const snapshot = redactSnapshot(readProject({ root, home, ...extent }).snapshot, { redact });
      const history = run && isJoined(run) ? new History(run, snapshot) : undefined;
      return { queries: createQueries(snapshot, history), history };
    },
    (extent) => JSON.stringify(extent),
    READINGS_KEPT,
  );
  const { queries: instructions, history } = read({ withOtherMarkdown: forSearch, visited: visitedByRun });

  function queriesFor(
    { workdir, target }: Question,
    withOtherMarkdown = forSearch,
    subject?: string,
  ): Queries {
    const visited = [workdir, target, subject].filter(
      (path) => path && isInDependency(`${normalisePath(path)}/`),
    );
    return read({ withOtherMarkdown, visited: [...visitedByRun, ...visited] }).queries;
  }

  function ask<Answer>(question: Question, answer: (context: Context) => Answer): Answered<Answer> {
    if (question.agent !== undefined && !AGENT_NAMES.includes(question.agent)) {
      throw new InputError(`The agent must be one of ${AGENT_NAMES.join(', ')}.`);
    }
    if (history) {
      const { agent, workdir } = history.run.session;
      const context = contextFrom({ ...question, workdir: question.workdir ?? workdir }, agent);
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
      answer(queriesFor(context, forSearch, subject)) ?? answer(queriesFor(context, true, subject));
    if (found) return found;
    throw new InputError(
      `No instruction file, Markdown file or span here is called ${subject}; paths are relative to the root.`,
    );
  }

  return {
    graph: (question = {}) => ask(question, (context) => queriesFor(context).graph(context)),
    effective: (question = {}) => ask(question, (context) => queriesFor(context).effective(context)),
    trace: (subject, question = {}) =>
      ask(question, (context) =>
        find(context, subject, (queries) => queries.trace(context, subject, question.paths)),
      ),
    search(phrase, question = {}) {
      if (phrase.trim() === '') throw new InputError('Give a phrase to search for.');
      return ask(question, (context) => queriesFor(context, true).search(context, phrase, question.paths));
    },
    source: (path, question = {}) =>
      ask(question, (context) => find(context, path, (queries) => queries.source(context, path))),
  };
}
