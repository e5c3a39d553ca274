import { join } from 'node:path';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { configWith, filesIn, projectWith, reportIn, vitest } from '../support/vitest-project.ts';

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

test('a name that quotes a private text is in no report and no file name', () => {
  const project = projectWith({
    'ask.test.js': `import { test } from 'render-trace-report/vitest';
      test.for(['plan my trip to Lisbon in May', 'plan my walk to Oporto in June'])('asks: %s', (prompt, { trace }) => {
        trace.set({ privateTexts: [prompt] });
        throw new Error('no answer');
      });`,
  });
  expect(vitest(project).status).toBe(1);
  const folder = join(project, 'trace-reports');
  expect(
    reportIn(folder)
      .runs.map(({ title }) => title)
      .sort(),
  ).toEqual(['asks: [redacted]', 'asks: [redacted] (2)']);
  for (const file of filesIn(folder, '').filter((path) => path.includes('.')))
    expect(file + readFileSync(join(folder, file), 'utf8')).not.toMatch(/lisbon|oporto/i);
});
