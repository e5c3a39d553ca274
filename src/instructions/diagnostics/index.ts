import { groupBy } from '../../common/collections.ts';
import { compareText } from '../../report/order.ts';
import type { Context, Diagnostic, Snapshot } from '../../model/snapshot.ts';
import { AGENT_NAMES } from '../agent-names.ts';
import { contextFrom } from '../context.ts';
import { resolve } from '../resolve.ts';
import { findAgentGaps } from './agent-gap.ts';
import { findBrokenImports } from './broken-import.ts';
import { concernsOf } from './concerns.ts';
import { findCycles } from './cycle.ts';
import { findDuplicateIds } from './duplicate-id.ts';
import { findIncompleteLists } from './incomplete-list.ts';
import { DIAGNOSTIC_KINDS, type DiagnosticDraft } from './kinds.ts';
import { findLostText } from './lost-text.ts';
import { findMissingReferences } from './missing-reference.ts';
import { findNearMisses } from './near-miss.ts';
import { findNeverActive } from './never-active.ts';
import { isForeign, surveyProject, viewOf } from './project.ts';
import { findSameScopeClashes } from './same-scope.ts';
import { findUnmatchedGlobs } from './unmatched-glob.ts';
import { findUnreadable } from './unreadable.ts';
import { findUntrusted } from './untrusted.ts';

const CHECKS = [
  findBrokenImports,
  findLostText,
  findUntrusted,
  findUnreadable,
  findCycles,
  findNearMisses,
  findUnmatchedGlobs,
  findNeverActive,
  findAgentGaps,
  findMissingReferences,
  findSameScopeClashes,
  findIncompleteLists,
  findDuplicateIds,
];
/** These find more from another folder, or with a target or a command. */
const CHECKS_OF_A_CONTEXT = [findBrokenImports, findCycles, findSameScopeClashes];
const SEVERITIES = ['error', 'warning', 'note'];

/**
 * What is wrong for the agent given, or for every agent in use. The rest of a context narrows that to the files
 * that matter in it, and adds what is wrong only there. `paths` lists the project's files. Errors come first.
 */
export function diagnose(
  snapshot: Snapshot,
  paths: readonly string[],
  given: Partial<Context> = {},
): Diagnostic[] {
  const { agent, workdir, target, command } = given;
  const project = surveyProject(snapshot, paths, agent);
  const resolutions = (workdir || target || command ? project.views : []).map((view) =>
    resolve(project.snapshot, contextFrom(given, view.agent)),
  );
  const views = resolutions.map(viewOf);
  const concerns = concernsOf(project, resolutions);
  const drafts = [
    ...CHECKS.flatMap((check) => [...check(project)]),
    ...CHECKS_OF_A_CONTEXT.flatMap((check) => [...check({ ...project, views })]),
  ].filter(({ path, agents }) => !isForeign(path) && (!agent || !agents || agents.includes(agent)));
  const alike = groupBy(drafts.filter(concerns), ({ code, path, line, message }) =>
    [code, path, line, message].join('\n'),
  );
  return [...alike.values()].map(merge).sort(compareDiagnostics);
}

/** Several agents often trip over one line. */
function merge(alike: [DiagnosticDraft, ...DiagnosticDraft[]]): Diagnostic {
  const [{ code, path, line, message, fix, agents }] = alike;
  return {
    code,
    severity: DIAGNOSTIC_KINDS[code].severity,
    path,
    ...(line !== undefined && { line }),
    message,
    ...(fix !== undefined && { fix }),
    ...(agents && { agents: AGENT_NAMES.filter((name) => alike.some((one) => one.agents?.includes(name))) }),
  };
}

function compareDiagnostics(a: Diagnostic, b: Diagnostic): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    compareText(a.path, b.path) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    compareText(a.code, b.code) ||
    compareText(a.message, b.message)
  );
}
