import type { SSRManifest } from 'astro';
import { App } from 'astro/app';
import type { Report } from '../../model/report.ts';
import type { SuitePage } from '../../model/suite.ts';
import type { Stack } from '../instructions/stacks.ts';
import type { Assets } from './assets.ts';

export interface ReportIndex {
  /** The name of each run's report beside the index, by run id. */
  files: ReadonlyMap<string, string>;
  /** Masked sentences, such as one for a path with no trace. */
  notes: string[];
}

export interface PageData {
  report: Report;
  /** What each agent loads, where the report has instructions. */
  stacks?: Stack[];
  index?: ReportIndex;
  /** The address of the index that lists this report. */
  indexLink?: string;
  /** Of a page that opens on the suite view. */
  suite?: SuitePage;
  /** Of a served page only; see report/live.ts. */
  revision?: string;
  assets: Assets;
}

export type PageName = 'index' | 'diff' | 'ci';
export type RenderPage = (name: PageName, data: PageData) => Promise<string>;

/** Astro's adapter hook. It turns the site into a function, so that no report needs `astro build`. */
export function createExports(manifest: SSRManifest): { renderPage: RenderPage } {
  const app = new App(manifest, /* streaming */ false);
  return {
    async renderPage(name, locals) {
      // The address only picks the page: nothing is sent.
      const request = new Request(`http://localhost/${name === 'index' ? '' : name}`);
      const response = await app.render(request, { locals });
      if (!response.ok) throw new Error(`The ${name} page could not be rendered.`);
      return response.text();
    },
  };
}
