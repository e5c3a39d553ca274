import type { Disagreement } from '../../model/session.ts';
import { ROOT_AGENT, type History } from '../session/history.ts';

/** Where the log departs from the prediction or from the files as they are now. Each is listed once. */
export function findDisagreements(history: History): Disagreement[] {
  const { forecast, run } = history;
  const predictions = new Map(forecast.atStart.documents.map((document) => [document.path, document]));
  const found = new Map<string, Disagreement>();
  const add = (kind: Disagreement['kind'], path: string, stepId: string): void => {
    if (!found.has(`${kind} ${path}`)) found.set(`${kind} ${path}`, { kind, path, stepId });
  };

  for (const { path, status, when, stepId } of run.session.loads) {
    if (path === undefined || !forecast.fileAt(path)) continue;
    const { active, state } = predictions.get(path) ?? {};
    const isExpected = active || state === 'uncertain' || (when === 'later' && state === 'on demand');
    if (!isExpected) add('not predicted', path, stepId);
    if (status === 'changed') add('changed', path, stepId);
  }

  // Some kinds of subagent get no instructions by design, so only the root agent is held to the prediction.
  const { arrivals, reads } = history.of(ROOT_AGENT);
  const loaded = new Set(arrivals.filter(({ how }) => how !== 'opened').map(({ path }) => path));
  const start = arrivals.find(({ how, when }) => how === 'observed' && when === 'start');
  for (const { path, active } of predictions.values()) {
    // Gemini CLI puts the user's own files in the system prompt, which it does not log.
    if (run.session.agent === 'gemini' && path.startsWith('~/')) continue;
    if (start && active && !loaded.has(path)) add('not loaded', path, run.steps[start.step!]!.id);
  }
  // A file that the agent opened by itself is not sent a second time.
  const reached = new Set(arrivals.map(({ path }) => path));
  for (const { step, target } of history.recordsLoads ? reads : []) {
    for (const path of forecast.broughtInBy(target)) {
      if (!reached.has(path)) add('not loaded', path, run.steps[step]!.id);
    }
  }
  return [...found.values()];
}
