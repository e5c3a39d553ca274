import { InputError } from '../common/error.ts';
import type { AgentName, Context } from '../model/snapshot.ts';
import { AGENT_NAMES } from './agent-names.ts';
import { isAbsoluteAnywhere, isInProject, normaliseTyped } from './paths.ts';

/** Stands for the file's name where a folder is given as the target. */
export const ANY_FILE = '*';

/** The context that a person means by what they typed. An empty field counts as not given. */
export function contextFrom(given: Partial<Context>, fallbackAgent: AgentName): Context {
  if (given.agent !== undefined && !AGENT_NAMES.includes(given.agent))
    throw new InputError(`The agent must be one of ${AGENT_NAMES.join(', ')}.`);
  const target = pathInsideRoot(given.target ?? '', 'target');
  const isFolder = /[/\\]$/.test(given.target ?? '');
  const command = given.command?.trim().replace(/^[/$]/, '');
  return {
    agent: given.agent ?? fallbackAgent,
    workdir: pathInsideRoot(given.workdir ?? '', 'working folder'),
    ...(target !== '.' && { target: isFolder ? `${target}/${ANY_FILE}` : target }),
    ...(command && { command }),
  };
}

function pathInsideRoot(given: string, role: string): string {
  const path = normaliseTyped(given);
  if (isAbsoluteAnywhere(given) || !isInProject(path)) {
    throw new InputError(`The ${role} must be a path inside the project, relative to its root: ${given}`);
  }
  return path;
}
