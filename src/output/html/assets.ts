import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Report } from '../../model/report.ts';

interface Asset {
  text: string;
  /** The source expression that allows the text in a Content Security Policy. */
  hash: string;
}

export interface Assets {
  style: Asset;
  /** Absent from a page without the viewer. */
  script?: Asset;
}

/** Graph layout, the suite view, the debugger and the highlighter are large, so only a report that uses them has them. */
export function assetsFor({ instructions, redaction, runs }: Report, hasSuite: boolean): Assets {
  const hasNothingToView =
    !hasSuite && !instructions && runs.length < 2 && !runs[0]?.sources.length && !runs[0]?.steps.length;
  if (hasNothingToView) return styleAlone();
  if (instructions || redaction.contentIncluded) return viewerAssets('full');
  if (hasSuite) return viewerAssets('suite');
  return viewerAssets(runs.some(({ transitions }) => transitions.length > 0) ? 'graph' : 'basic');
}

export function viewerAssets(name: 'basic' | 'graph' | 'suite' | 'full' | 'live'): Assets {
  return { style: readAsset(`${name}.css`), script: readAsset(`${name}.js`) };
}

export function styleAlone(): Assets {
  return { style: readAsset('basic.css') };
}

/** The build writes them beside the bundle; see scripts/build/assets.ts. */
function readAsset(file: string): Asset {
  const bytes = readFileSync(new URL(`./assets/${file}`, import.meta.url));
  return { text: bytes.toString(), hash: `'sha256-${createHash('sha256').update(bytes).digest('base64')}'` };
}
