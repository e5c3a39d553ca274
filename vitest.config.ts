import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { writeValidators } from './scripts/build/validators.ts';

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

let validators: string | undefined;

export default defineConfig({
  plugins: [
    {
      name: 'validators',
      enforce: 'pre',
      resolveId: (id) => (id === '#validators' ? (validators ??= writeValidators()) : undefined),
    },
  ],
  test: {
    // By default one core is left idle, which on two is half.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    unstubEnvs: true,
    // No test uses TLS, and reading certificates triples the start of each Node process.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Generated code is large, and Node loads it much faster than Vite transforms it.
    server: { deps: { external: [/\/\.build\//, /\/dist\/index\.js$/] } },
    projects: [
      // Loading the sources anew for each file would take a third of the time.
      project({
        name: 'unit',
        include: ['test/**/*.test.ts'],
        exclude: Object.values(BUILT),
        isolate: false,
      }),
      project({ name: 'command', include: [BUILT.command], isolate: false }),
      project({
        name: 'browser',
        include: [BUILT.browser],
        globalSetup: 'test/support/require-browser.ts',
        expect: { poll: { timeout: 10_000 } },
      }),
      project({ name: 'limits', include: [BUILT.limits] }),
      // The real samples are not part of the repository; SAMPLES names their folder.
      project({ name: 'samples', include: process.env.SAMPLES ? ['test/samples/*.check.ts'] : [] }),
    ],
  },
});
