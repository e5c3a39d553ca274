import type { Plugin } from 'esbuild';
import { readFile } from 'node:fs/promises';

/** As Prettier writes it. A spread of JSX props has no space. */
const LEADING_SPREAD = /(?<=\{\s+)(?=\.\.\.[\w(])/g;

/**
 * Node 20 gives each object made by `{ ...step, more }` a hidden class of its own, which triples its size and slows
 * every later look at it. With anything before the spread, such objects share one. This names the prototype that
 * the object has anyway.
 */
export const sharedShapes: Plugin = {
  name: 'shared-shapes',
  setup(build): void {
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(LEADING_SPREAD, '__proto__: Object.prototype, '),
      loader: 'ts',
    }));
  },
};
