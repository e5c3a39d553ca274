import type { Position, Run, Transition } from '../model/report.ts';

/** The run with a stand-in for each revision in its transitions, and for each command, which quotes one. */
export function replaceHashes(run: Run, replace: (text: string) => string): Run {
  const inPosition = (position: Position): Position =>
    position.revision === undefined ? position : { ...position, revision: replace(position.revision) };
  const inTransition = (transition: Transition): Transition => {
    const { from, to, route } = transition;
    const copy = { ...transition };
    if (from) copy.from = inPosition(from);
    copy.to = inPosition(to);
    if (route?.command !== undefined) copy.route = { ...route, command: replace(route.command) };
    return copy;
  };
  return { ...run, transitions: run.transitions.map(inTransition) };
}
