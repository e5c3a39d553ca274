import { isDeepStrictEqual } from 'node:util';
import { AGENT_NAMES } from '../../instructions/agent-names.ts';
import { openDebugger, UnknownSubject } from '../../instructions/debugger.ts';
import { isAbsoluteAnywhere } from '../../instructions/paths.ts';
import type { InstructionDebugger, Question } from '../../instructions/questions.ts';
import type { LiveReport } from '../follow/index.ts';
import { InputError } from '../../common/error.ts';
import type { Run } from '../../model/report.ts';
import { Refusal } from '../errors.ts';
import { oneOf, parametersOf, required } from '../parameters.ts';
import type { Routes, Setup } from '../setup.ts';
import { runCalled } from './runs.ts';

const CONTEXT = ['sessionId', 'agent', 'workdir', 'targetPath', 'commandName'] as const;
const PATHS = ['workdir', 'targetPath', 'path', 'spanId'] as const;

type Subject = 'spanId' | 'q' | 'path';
type Given = Partial<Record<(typeof CONTEXT)[number] | Subject, string>>;

interface Query {
  /** Exactly one of these must be given, if there are any. */
  subjects: Subject[];
  ask: (project: InstructionDebugger, question: Question, subject: string) => object;
}

const QUERIES: Record<string, Query> = {
  graph: { subjects: [], ask: (project, question) => project.graph(question) },
  effective: { subjects: [], ask: (project, question) => project.effective(question) },
  trace: { subjects: ['spanId', 'path'], ask: (project, question, place) => project.trace(place, question) },
  search: { subjects: ['q'], ask: (project, question, phrase) => project.search(phrase, question) },
  source: { subjects: ['path'], ask: (project, question, path) => project.source(path, question) },
};

export function addInstructionRoutes(routes: Routes, live: LiveReport, setup: Setup): void {
  const debuggerFor = keptDebuggers(live, setup);
  for (const [name, { subjects, ask }] of Object.entries(QUERIES)) {
    routes.get(`/api/instructions/${name}`, (call) => {
      const given: Given = parametersOf(call, [...CONTEXT, ...subjects]);
      const absolute = PATHS.find((each) => isAbsoluteAnywhere(given[each] ?? ''));
      if (absolute) throw new Refusal('bad_parameter', `${absolute} must be relative to the project's root.`);
      const subject = subjectIn(given, subjects);
      const { question, run } = questionIn(given, live);
      const project = debuggerFor(run);
      try {
        return Response.json(ask(project, question, subject));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new Refusal(error instanceof UnknownSubject ? 'not_found' : 'bad_parameter', error.message);
      }
    });
  }
}

function subjectIn(given: Given, subjects: readonly Subject[]): string {
  if (subjects.length === 0) return '';
  const [subject, other] = subjects.flatMap((name) => given[name] ?? []);
  if (other !== undefined) throw new Refusal('bad_parameter', `Give ${subjects.join(' or ')}, not both.`);
  return required(subject, subjects.join(' or '));
}

function questionIn(given: Given, live: LiveReport): { question: Question; run?: Run } {
  const agent = oneOf(given.agent, 'agent', AGENT_NAMES);
  const question = { agent, workdir: given.workdir, target: given.targetPath, command: given.commandName };
  if (given.sessionId === undefined) return { question };

  const run = runCalled(given.sessionId, live.report);
  const { session } = run;
  if (!session)
    throw new Refusal(
      'bad_parameter',
      'sessionId must name a Claude Code, Codex or Gemini CLI session that is served with --instructions.',
    );
  // The log says nothing of what another agent would have got.
  return agent === undefined || agent === session.agent
    ? { question, run }
    : { question: { ...question, workdir: given.workdir ?? session.workdir } };
}

/** One for the project and one for the last session asked about, until a file changes or a secret is learned. */
function keptDebuggers(live: LiveReport, { project, options }: Setup): (run?: Run) => InstructionDebugger {
  const kept = new Map<
    'project' | 'session',
    { run?: Run; secrets: readonly string[]; opened: InstructionDebugger }
  >();
  live.onChange(({ instructionsChanged }) => {
    if (instructionsChanged) kept.clear();
  });
  live.onStatus(() => kept.clear());

  return (run) => {
    if (!project) throw new Refusal('no_instructions', 'Start the server with --instructions DIR.');
    const slot = run ? 'session' : 'project';
    const last = kept.get(slot);
    const { secrets } = live;
    if (last && last.run === run && isDeepStrictEqual(last.secrets, secrets)) return last.opened;
    const opened = openDebugger({
      ...project,
      redact: options.redact?.slice(),
      run,
      isServed: true,
      secrets,
    });
    kept.set(slot, { run, secrets, opened });
    return opened;
  };
}
