import type { SSRManifest } from 'astro';
import { App } from 'astro/app';
import type { Report } from '../../model/report.ts';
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
  /** Of a served page only; see model/live.ts. */
  revision?: string;
  assets: Assets;
  /** Base64 of gzipped JSON; see model/embedding.ts. */
  blocks: string[];
}

export type RenderPage = (route: '/' | '/diff' | '/ci', data: PageData) => Promise<string>;

/** Astro's adapter hook. It turns the site into a function, so that no report needs `astro build`. */
export function createExports(manifest: SSRManifest): { renderPage: RenderPage } {
  const app = new App(manifest, false);
  return {
    async renderPage(route, data) {
      const response = await app.render(new Request(`http://report.invalid${route}`), { locals: data });
      if (!response.ok) throw new Error('The page could not be rendered.');
      return response.text();
    },
  };
}
