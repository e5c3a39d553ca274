import type { SessionSummary } from '../../../instructions/session/summary.ts';
import { indent } from './parts.ts';

/** Stands above an answer for a session. */
export function sessionAsText(session: SessionSummary | undefined): string[] {
  return session ? [`Session: ${session.title}`, ...indent([session.basis, ...session.notes]), ''] : [];
}
