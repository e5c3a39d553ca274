import type { Position } from '../../../model/report.ts';

export function nameOf({ node, state }: Position): string {
  return node ?? state;
}
