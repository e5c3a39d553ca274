import { defineConfig } from 'vitest/config';
import { compileValidators } from './scripts/build/validators.ts';

export default defineConfig({
  plugins: [
    {
      name: 'validators',
      enforce: 'pre',
      resolveId: (id) => (id === '#validators' ? '\0validators' : undefined),
      load: (id) => (id === '\0validators' ? compileValidators() : undefined),
    },
  ],
  test: { include: ['test/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 60_000 },
});
