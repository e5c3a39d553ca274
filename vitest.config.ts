import { defineConfig } from 'vitest/config';
import { compileValidators } from './scripts/build/validators.ts';

export default defineConfig(({ mode }) => ({
  plugins: [
    {
      name: 'validators',
      enforce: 'pre',
      resolveId: (id) => (id === '#validators' ? '\0validators' : undefined),
      load: (id) => (id === '\0validators' ? compileValidators() : undefined),
    },
  ],
  test: {
    // The real samples are not part of the repository; see test/samples.
    include: [mode === 'samples' ? 'test/samples/*.check.ts' : 'test/**/*.test.ts'],
    globalSetup: 'test/support/require-browser.ts',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
