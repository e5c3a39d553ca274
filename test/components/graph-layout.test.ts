import { expect, test } from 'vitest';
import { layOut } from '../../src/viewer/views/replay/graph-layout.ts';

test('every edge starts and ends on the outline of a node, also of one with a loop', () => {
  const positions = ['plan', 'build', 'check', 'ship'].map((node) => ({ node, state: 'ready' }));
  const transitions = positions.flatMap((from) =>
    positions.map((to) => ({ event: 1, from, to, alternatives: [] })),
  );
  const { nodes, edges } = layOut(transitions, 0, transitions.length);
  const isOnOutline = ([x, y]) =>
    nodes.some(
      (node) =>
        Math.abs(Math.max(Math.abs(x - node.x) - node.width / 2, Math.abs(y - node.y) - node.height / 2)) < 1,
    );
  const ends = edges.flatMap(({ path }) => {
    const numbers = path.match(/-?[\d.]+/g)!.map(Number);
    return [numbers.slice(0, 2), numbers.slice(-2)];
  });
  expect(ends).toHaveLength(32);
  expect(ends.filter((end) => !isOnOutline(end as [number, number]))).toEqual([]);
});
