import type { Report } from '../model/report.ts';

export function toJson(report: Report): string {
  return `${JSON.stringify(report)}\n`;
}
