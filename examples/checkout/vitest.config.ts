import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['*.eval.ts'],
    testTimeout: 30_000,
    reporters: [
      'default',
      // Each run is compared with the one before.
      ['render-trace-report/vitest/reporter', { baseline: 'trace-reports/report.json' }],
    ],
  },
});
