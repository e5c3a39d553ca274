import { LIVE_ROUTES } from '../../report/live.ts';

const KEEP_DOWNLOAD_MS = 60_000;

export async function refresh(): Promise<void> {
  await ask(LIVE_ROUTES.refresh, 'POST');
}

/** Fetched first, because a plain link would save an error as if it were the report. */
export async function saveReport(): Promise<void> {
  const href = URL.createObjectURL(await (await ask(LIVE_ROUTES.save, 'GET')).blob());
  Object.assign(document.createElement('a'), { href, download: 'trace-report.html' }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

async function ask(route: string, method: string): Promise<Response> {
  const response = await fetch(route, { method }).catch(() => {
    throw new Error('The server does not answer.');
  });
  if (!response.ok)
    throw new Error(((await response.json()) as { error: { message: string } }).error.message);
  return response;
}
