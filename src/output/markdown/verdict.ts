import type { Run } from '../../model/report.ts';
import { STATUS_WORDS } from '../wording/report.ts';
import { failedCheckLines } from '../wording/trials.ts';
import type { Remark, Statement, Verdict } from '../wording/verdict.ts';
import { code, prose, proseWithCode, proseWithCommands } from './escape.ts';
import { list } from './lists.ts';

export function verdictBlocks(run: Run, { shownAs, headline, advice, remarks }: Verdict): string[] {
  return [
    `## ${STATUS_WORDS[shownAs]}: ${said(headline)}`,
    advice ? proseWithCommands(advice) : '',
    list(failedCheckLines(run.test, code)),
    ...remarks.map(remarkText),
  ];
}

export function said({ text, hasCode }: Statement): string {
  return hasCode ? proseWithCode(text) : prose(text);
}

export function remarkText(remark: Remark): string {
  return `**${remark.label}:** ${said(remark)}`;
}
