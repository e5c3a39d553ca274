import { resolve } from 'node:path';
import { realDisk } from '../../instructions/snapshot/disk.ts';
import type { LiveReport } from '../follow/index.ts';
import { load } from '../../load/load.ts';
import { LIVE_ROUTES, type LiveMessage, type LiveState, type LiveStatus } from '../../report/live.ts';
import type { Report } from '../../model/report.ts';
import { compressedBlocks } from '../../output/html/blocks.ts';
import { toLiveHtml } from '../../output/html/index.ts';
import { renderReport } from '../../output/render.ts';
import { Audience, serverEvent } from '../audience.ts';
import { EDITOR_LINKS } from '../editors.ts';
import { parametersOf } from '../parameters.ts';
import { Revisions } from '../revisions.ts';
import type { Routes, Setup } from '../setup.ts';

export function addPageRoutes(routes: Routes, live: LiveReport, setup: Setup): void {
  const pages = new Audience();
  const revisions = new Revisions();
  const editor = editorFor(setup);
  const statusEvent = (): string =>
    serverEvent({ type: 'status', ...live.status, editor } satisfies LiveMessage);

  /** While no page listens, changes pile up, and become one patch when one asks. */
  function publish(): { report: Report; revision: string } {
    const { report } = live;
    const event = revisions.advanceTo(report);
    if (event) pages.send(event);
    return { report, revision: revisions.current };
  }

  live.onChange(() => {
    if (!pages.isEmpty) publish();
  });
  live.onStatus(() => pages.send(statusEvent()));

  routes.get('/', async (call) => {
    const { report, revision } = publish();
    return call.html(await toLiveHtml(report, revision));
  });

  routes.get(LIVE_ROUTES.state, async (call) => {
    parametersOf(call, []);
    const { report, revision } = publish();
    return call.json({ revision, blocks: await compressedBlocks(report) } satisfies LiveState);
  });

  routes.get(LIVE_ROUTES.stream, (call) => {
    const { revision } = parametersOf(call, ['revision']);
    publish();
    // A browser reconnects to the URL that it began with, and names its last event in this header.
    const missed = revisions.eventsAfter(call.req.header('Last-Event-ID') ?? revision);
    return pages.admit(call, [statusEvent(), ...missed]);
  });

  routes.post(LIVE_ROUTES.refresh, async (call) => {
    parametersOf(call, []);
    await live.refresh();
    return call.body(null, 204);
  });

  routes.get(LIVE_ROUTES.save, async (call) => {
    parametersOf(call, []);
    // Read anew: the live report holds personal text, and forgives a half-written line.
    const { report } = await load(setup.paths, setup.options);
    return call.html(await renderReport(report), 200, {
      'Content-Disposition': 'attachment; filename="trace-report.html"',
    });
  });
}

function editorFor({ project, editor }: Setup): LiveStatus['editor'] {
  if (!project) return undefined;
  const { root, home } = project;
  // A path such as ../CLAUDE.md starts from the real folder.
  return {
    link: EDITOR_LINKS[editor],
    root: realDisk.realLocation(root) ?? resolve(root),
    home: home && resolve(home),
  };
}
