import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { compileValidators } from './scripts/build/validators.ts';

/** A test's folder decides its project. Those that no other project takes are unit tests, which need no build. */
const BUILT = {
  command: 'test/{cli,package,record,serve,vitest}/*.test.ts',
  browser: 'test/browser/*.test.ts',
  limits: 'test/limits/*.test.ts',
};

const project = (test: TestProjectInlineConfiguration['test']): TestProjectInlineConfiguration => ({
  extends: true,
  test,
});

export default defineConfig({
  plugins: [
    {
      name: 'validators',
      enforce: 'pre',
      resolveId: (id) => (id === '#validators' ? '\0validators' : undefined),
      load: (id) => (id === '\0validators' ? compileValidators() : undefined),
    },
  ],
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      project({ name: 'unit', include: ['test/**/*.test.ts'], exclude: Object.values(BUILT) }),
      project({ name: 'command', include: [BUILT.command] }),
      project({ name: 'browser', include: [BUILT.browser], globalSetup: 'test/support/require-browser.ts' }),
      project({ name: 'limits', include: [BUILT.limits] }),
      // The real samples are not part of the repository; SAMPLES names their folder.
      project({ name: 'samples', include: process.env.SAMPLES ? ['test/samples/*.check.ts'] : [] }),
    ],
  },
});
