import type { Step } from '../../model/report.ts';
import { describeError } from './errors.ts';

const FILES_NAMED = 3;

/** A masked step with the words that its facts give. Words that it already has stay, as a stored report's do. */
export function wordedStep(step: Step): Step {
  const summary = step.summary ?? summaryOf(step);
  const message = step.message ?? step.errors?.map(describeError).join('\n');
  if (summary === step.summary && message === step.message) return step;
  return { ...step, ...(summary !== undefined && { summary }), ...(message !== undefined && { message }) };
}

function summaryOf(step: Step): string | undefined {
  const { call, status } = step;
  if (!call) return undefined;
  const subject = [call.subject, listFiles(step.files)].filter(Boolean).join(' ');
  const exit = status === 'failed' && call.exitCode ? `exit code ${call.exitCode}` : undefined;
  return [subject, call.cutShort ?? exit].filter(Boolean).join(', ') || undefined;
}

function listFiles(files: readonly string[] = []): string {
  return [...files.slice(0, FILES_NAMED), ...(files.length > FILES_NAMED ? ['…'] : [])].join(', ');
}
