import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowser, open } from '../support/browser.ts';
import { output } from '../support/command.ts';
import { ROOT } from '../support/files.ts';
import { projectWith, reportIn, reportsPrinted, vitest } from '../support/vitest-project.ts';

const EXAMPLE = 'examples/checkout';
const FILES = ['checkout.eval.ts', 'shop.html', 'vitest.config.ts'].map((name) => `${EXAMPLE}/${name}`);

describeInBrowser('the example', () => {
  test('fails once its button is renamed, and the report and the diff name that step', async () => {
    const project = projectWith(
      Object.fromEntries(
        [...FILES, 'scripts/chromium.ts'].map((path) => [path, readFileSync(join(ROOT, path))]),
      ),
    );
    const folder = join(project, EXAMPLE, 'trace-reports');

    const passing = vitest(project, ['--root', EXAMPLE]);
    expect(passing, passing.stderr).toMatchObject({ status: 0 });
    cpSync(join(folder, 'report.json'), join(project, 'passing.json'));

    const failing = vitest(project, ['--root', EXAMPLE], { BUTTON: 'Buy now' });
    expect(failing.status).toBe(1);
    const [run] = reportIn(folder).runs;
    expect(run.steps.find(({ id }) => id === run.diagnosis.stepId).name).toBe('order.submit');

    const [path] = reportsPrinted(failing.stderr);
    const page = await open(join(project, path), { javaScriptEnabled: false });
    expect(await page.locator('h1').innerText()).toMatch(/Expected one button named ".+", found 0/);
    expect(await page.locator('body').innerText()).toContain('order.submit');

    const diff = output(['diff', 'passing.json', join(folder, 'report.json'), '--format', 'markdown'], {
      cwd: project,
    });
    expect(diff).toMatch(/diverge.*order\.submit/i);
  }, 120_000);
});
