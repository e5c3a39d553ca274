import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { systemReason } from '../input/system-error.ts';
import { follow, type LiveReport } from './follow/index.ts';
import type { Skipped } from '../load/read-file.ts';
import { InputError } from '../common/error.ts';
import type { Report } from '../model/report.ts';
import { errorResponse, Refusal, refuseOtherRoutes } from './errors.ts';
import { ADDRESS, refuseStrangers, SAFE_HEADERS } from './guards.ts';
import { addEventRoute } from './routes/events.ts';
import { addInstructionRoutes } from './routes/instructions.ts';
import { addPageRoutes } from './routes/page.ts';
import { addRunRoutes } from './routes/runs.ts';
import type { Routes, Setup } from './setup.ts';

interface Started {
  url: string;
  /** As first read. */
  report: Report;
  skipped: Skipped;
  close: () => void;
}

export async function startServer(setup: Setup): Promise<Started> {
  const live = await follow(setup.paths, setup.options, { localHome: setup.project?.home });
  const answer = getRequestListener(routesFor(live, setup).fetch, {
    // For a request that cannot be made into a URL, and so reaches no route.
    errorHandler: () =>
      errorResponse(new Refusal('bad_request', 'The Host or the path is malformed.'), setup),
  });
  const server = createServer((request, response) => {
    response.setHeaders(SAFE_HEADERS);
    void answer(request, response);
  });
  const close = (): void => {
    live.close();
    server.close().closeAllConnections();
  };

  try {
    await once(server.listen(setup.port, ADDRESS), 'listening');
  } catch (error) {
    close();
    throw new InputError(
      `Cannot listen on port ${setup.port}: ${systemReason(error)}. Choose another with --port; 0 picks a free one.`,
    );
  }
  return {
    url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}/`,
    report: live.report,
    skipped: live.skipped,
    close,
  };
}

function routesFor(live: LiveReport, setup: Setup): Routes {
  const routes: Routes = new Hono();
  routes.use(refuseStrangers);
  addPageRoutes(routes, live, setup);
  addRunRoutes(routes, live);
  addInstructionRoutes(routes, live, setup);
  addEventRoute(routes, live);
  refuseOtherRoutes(routes);
  return routes.onError((error) => errorResponse(error, setup));
}
