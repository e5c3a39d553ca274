import { join } from 'node:path';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { configWith, filesIn, projectWith, vitest } from '../support/vitest-project.ts';

test('a short text to redact is nowhere in a recorded trace', () => {
  const project = projectWith({
    'vitest.config.js': configWith({ redact: ['zorg'] }),
    'shop.test.js': `import { test } from 'render-trace-report/vitest';
      test('zorg pays', ({ trace }) =>
        trace.step({ intent: 'zorg.pay', selector: '#zorgButton' }, () => {
          throw new Error('no zorgs');
        }));`,
  });
  expect(vitest(project).status).toBe(1);
  const [file] = filesIn(join(project, 'trace-reports'), '.jsonl');
  const written = readFileSync(join(project, 'trace-reports', file), 'utf8');
  expect(written).toContain('#[redacted]Button');
  expect(written).not.toContain('zorg');
});
