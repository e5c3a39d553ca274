import { keepStart } from '../../components/shorten.ts';
import type { Document, Edge, Span } from '../../instructions/queries/answers.ts';
import type { DocumentState, Provenance } from '../../instructions/resolution.ts';

/** Names a status class of the theme, which gives a colour and an icon. */
export type Tone = 'ok' | 'running' | 'flagged' | 'pending' | 'refused' | 'skipped' | 'unknown' | 'failed';

const EXCERPT_LENGTH = 300;
const STATE_TONES: Record<DocumentState, Tone> = {
  'loaded at start': 'ok',
  'on demand': 'running',
  cut: 'flagged',
  'listed only': 'pending',
  shadowed: 'refused',
  never: 'skipped',
  uncertain: 'unknown',
};

export const PROVENANCE_MEANINGS: Record<Provenance, string> = {
  observed: 'confirmed by a line in a file, or by the session’s log',
  declared: 'stated by a setting or convention',
  inferred: 'follows from what is known of the agent',
};

export function stateOf({ state, active, isDead }: Document): { word: string; tone: Tone } {
  if (isDead) return { word: 'dead', tone: 'failed' };
  if (state === 'on demand' && active) return { word: 'loaded on demand', tone: 'ok' };
  return { word: state === 'never' ? 'never sent' : state, tone: STATE_TONES[state] };
}

/** The tone of a verdict on a file, or on a span of it. */
export function toneOf(document: Document, span?: Pick<Span, 'active'>): Tone {
  if (span && document.active) return span.active ? 'ok' : 'flagged';
  return stateOf(document).tone;
}

/** A file that waits or is listed may yet be loaded, so it is not struck out. */
export function wasPassedOver({ state, active }: Document): boolean {
  return !active && (state === 'shadowed' || state === 'never' || state === 'cut');
}

export function effectOf({ matched, relation }: Edge): string {
  if (relation === 'references') return 'loads nothing';
  return matched ? 'in effect' : 'not in effect';
}

export function describeLines({ lineStart, lineEnd }: Pick<Span, 'lineStart' | 'lineEnd'>): string {
  return lineStart === lineEnd ? `${lineStart}` : `${lineStart}–${lineEnd}`;
}

export function excerptOf({ text, kind }: Span): string {
  return keepStart(text, EXCERPT_LENGTH).replace(/\s+/g, ' ').trim() || `(${kind})`;
}

export function splitPath(path: string): { folder: string; name: string } {
  const start = path.lastIndexOf('/') + 1;
  return { folder: path.slice(0, start), name: path.slice(start) };
}
