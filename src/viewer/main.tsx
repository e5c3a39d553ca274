import { render } from 'preact';
import { App } from './App.tsx';
import { ReportStore } from './report-store.ts';

const SCRIPTS_IN_A_LARGE_REPORT = 5;

function start(): void {
  if (!document.getElementById('end-of-report')) {
    document.getElementById('truncated')!.hidden = false;
    return;
  }
  const store = new ReportStore([...document.querySelectorAll('script[type="application/octet-stream"]')]);
  // The class hides the plain sections that the viewer replaces, so they stay if it cannot start.
  document.body.classList.add('has-viewer');
  try {
    render(<App store={store} />, document.getElementById('viewer')!);
  } catch (error) {
    document.body.classList.remove('has-viewer');
    throw error;
  }
}

addEventListener('DOMContentLoaded', () => {
  // A small report starts at once, with no flash of the plain page. A large one paints its verdict first.
  if (document.scripts.length < SCRIPTS_IN_A_LARGE_REPORT) start();
  else requestAnimationFrame(() => setTimeout(start));
});
