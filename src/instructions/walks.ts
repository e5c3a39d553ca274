// Walks over the files. None recurses, since a chain of imports can be of any length.

interface Step {
  toPath: string;
}

type StepsFrom<Edge extends Step> = (path: string) => readonly Edge[];

/** Visits each path from `start` that passes no file twice, the empty one first, until `visit` returns false. */
export function walkPaths<Edge extends Step>(
  start: string,
  stepsFrom: StepsFrom<Edge>,
  visit: (end: string, trail: readonly Edge[]) => boolean,
): void {
  const trail: Edge[] = [];
  const passed = new Set([start]);
  const stack = [{ path: start, steps: stepsFrom(start), next: 0 }];
  if (!visit(start, trail)) return;
  while (stack.length > 0) {
    const top = stack.at(-1)!;
    const step = top.steps[top.next++];
    if (!step) {
      passed.delete(top.path);
      stack.pop();
      trail.pop();
    } else if (!passed.has(step.toPath)) {
      passed.add(step.toPath);
      stack.push({ path: step.toPath, steps: stepsFrom(step.toPath), next: 0 });
      trail.push(step);
      if (!visit(step.toPath, trail)) return;
    }
  }
}

/**
 * Groups the files that all reach each other (Kosaraju). A group comes after every group that it leads to.
 * `paths` must hold those that lead nowhere too, or they join the group that leads to them.
 */
export function cycleGroups(
  paths: Iterable<string>,
  successors: (path: string) => string[],
  predecessors: (path: string) => string[],
): Set<string>[] {
  const grouped = new Set<string>();
  const groups: Set<string>[] = [];
  for (const first of finishingOrder(paths, predecessors).reverse()) {
    if (grouped.has(first)) continue;
    const group = new Set([first]);
    for (const path of group) {
      grouped.add(path);
      for (const next of successors(path)) if (!grouped.has(next)) group.add(next);
    }
    groups.push(group);
  }
  return groups;
}

function finishingOrder(paths: Iterable<string>, neighbours: (path: string) => string[]): string[] {
  const order: string[] = [];
  const seen = new Set<string>();
  const stack = [...paths].map((path) => ({ path, isFinished: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.isFinished) order.push(top.path);
    else if (!seen.has(top.path)) {
      seen.add(top.path);
      stack.push({ path: top.path, isFinished: true });
      for (const path of neighbours(top.path)) if (!seen.has(path)) stack.push({ path, isFinished: false });
    }
  }
  return order;
}
