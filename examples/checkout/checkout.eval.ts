import { readFileSync } from 'node:fs';
import { chromium, type Locator, type Page } from 'playwright-core';
import { test, type TestTrace } from 'render-trace-report/vitest';
import { expect } from 'vitest';
import { CHROMIUM } from '../../scripts/chromium.ts';

const SHOP = readFileSync(new URL('shop.html', import.meta.url), 'utf8');

test('places an order', async ({ trace, onTestFinished }) => {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const html = SHOP.replace('Place order', () => process.env.BUTTON ?? 'Place order');
  trace.set({ fixture: html, viewport: page.viewportSize() });
  const act = actorOn(page, trace);

  await trace.step({ intent: 'shop.open', action: 'navigate' }, () => page.setContent(html));
  await act('quantity.fill', 'spinbutton', 'Quantity', (field) => field.fill('2'));
  await act('order.submit', 'button', 'Place order', (button) => button.click());

  expect(await page.getByRole('status').textContent()).toContain('Thank you');
});

/** Finds an element as an agent would, by role and name, and records what it tried and what changed. */
function actorOn(page: Page, trace: TestTrace) {
  const snapshot = () => page.locator('body').ariaSnapshot();

  return (
    intent: string,
    role: 'button' | 'spinbutton',
    name: string,
    use: (element: Locator) => Promise<void>,
  ) =>
    trace.step({ intent }, async (step) => {
      const selector = `role=${role}[name="${name}"]`;
      const matches = await page.locator(selector).count();
      const ok = matches === 1;
      step.set({ before: await snapshot(), candidates: [{ selector, strategy: 'role', matches, ok }] });
      if (!ok) throw new Error(`Expected one ${role} named "${name}", found ${matches}`);

      await use(page.locator(selector));
      step.set({ selector, role, strategy: 'role', after: await snapshot() });
    });
}
