import type { AstroGlobal, SSRManifest, SSRResult } from 'astro';
import { renderToString, type AstroComponentFactory } from 'astro/runtime/server/index.js';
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
}

export type PageName = 'index' | 'diff' | 'ci';
export type RenderPage = (name: PageName, data: PageData) => Promise<string>;

/**
 * Astro's adapter hook. It turns the site into a function, so that no report needs `astro build`.
 * Astro's `App` would do too, but its routing and its `Request` take longer to load than a small report to write.
 */
export function createExports({ pageMap, renderers }: SSRManifest): { renderPage: RenderPage } {
  return {
    async renderPage(name, locals) {
      const { page } = await pageMap!.get(`src/pages/${name}.astro`)!();
      const component = (await page()).default as AstroComponentFactory;
      return (await renderToString(renderState(renderers, locals), component, {}, {}, true)) as string;
    },
  };
}

/** What Astro's renderer reads for pages without islands. Of the `Astro` global they get `props` and `locals`. */
function renderState(renderers: SSRManifest['renderers'], locals: PageData): SSRResult {
  const state: Partial<SSRResult> = {
    renderers,
    compressHTML: true,
    createAstro: (_, props) => ({ props, locals }) as AstroGlobal,
    clientDirectives: new Map(),
    componentMetadata: new Map(),
    links: new Set(),
    scripts: new Set(),
    styles: new Set(),
    _metadata: {
      extraHead: [],
      extraScriptHashes: [],
      extraStyleHashes: [],
      hasDirectives: new Set(),
      hasHydrationScript: false,
      hasRenderedHead: false,
      hasRenderedServerIslandRuntime: false,
      headInTree: true,
      propagators: new Set(),
      renderedScripts: new Set(),
      rendererSpecificHydrationScripts: new Set(),
    },
  };
  return state as SSRResult;
}
