// Each function gives whole Markdown blocks, so that a document can be cut between any two of them.
import type { Evidence, Fact } from '../../model/evidence.ts';
import type { Run, Step } from '../../model/report.ts';
import { findingsOf } from '../../report/shown-outcome.ts';
import { evidenceOf, pathToDiagnosis, stepsShowing } from '../../report/tree.ts';
import {
  describeDuration,
  describeLocation,
  FINDINGS_HEADING,
  headingOfDiagnosis,
  lookOf,
  NOT_RECORDED,
  STATUS_WORDS,
} from '../wording/report.ts';
import { code, codeBlock, prose } from './escape.ts';
import { list } from './lists.ts';

const ANCESTORS_NAMED = 6;

export function diagnosisBlocks(run: Run): string[] {
  const path = pathToDiagnosis(run);
  const [problem] = findingsOf(run, 'problem');
  const proof = (problem ? stepsShowing(run, problem).steps : [])
    .filter((step) => step !== path.at(-1))
    .map((step) => ({ ...step, evidence: step.evidence.filter(({ type }) => type !== 'withheld') }))
    .filter((step) => evidenceOf(step).length > 0);
  return [
    ...(proof.length > 0 ? [`### ${FINDINGS_HEADING}`, ...proof.flatMap((step) => stepBlocks([step]))] : []),
    ...(path.length > 0 ? [`### ${headingOfDiagnosis(run)}`, ...stepBlocks(path)] : []),
  ];
}

/** The last step of `path`, with all its evidence. */
function stepBlocks(path: readonly Step[]): string[] {
  const step = path.at(-1)!;
  const names = path.slice(-ANCESTORS_NAMED).map((each) => code(each.name));
  const about = [
    `**${STATUS_WORDS[lookOf(step)]}**`,
    step.warning && prose(step.warning),
    step.summary && prose(step.summary),
    describeDuration(step),
    step.source && code(describeLocation(step.source)),
  ];
  return [
    `${path.length > names.length ? '… › ' : ''}${names.join(' › ')}`,
    about.filter(Boolean).join(' · '),
    ...evidenceOf(step).flatMap(evidenceBlocks),
  ];
}

export function evidenceBlocks(evidence: Evidence): string[] {
  const title = `**${prose(evidence.title)}**`;
  switch (evidence.type) {
    case 'facts':
      return [title, factList(evidence.facts)];
    case 'attempts':
      return [
        title,
        list(
          evidence.attempts.map(
            ({ subject, verdict, detail }) =>
              `${code(subject)}: ${prose(verdict)}${detail ? ` (${prose(detail)})` : ''}`,
          ),
        ),
      ];
    case 'change':
      return [
        `${title}${inferred(evidence)}`,
        list(
          evidence.rows.map(
            (row) => `${prose(row.label)}: before ${value(row.before)}, after ${value(row.after)}`,
          ),
        ),
      ];
    case 'error':
      return [
        `${title}${evidence.code ? ` ${code(evidence.code)}` : ''}`,
        ...(evidence.message ? [codeBlock(evidence.message)] : []),
      ];
    case 'withheld':
      return [`${title}: withheld, ${prose(evidence.shape)}`];
    case 'content':
      return [title, codeBlock(evidence.text)];
    case 'image':
      return [`${title}: in the HTML report`];
  }
}

export function factList(facts: readonly Fact[]): string {
  return list(facts.map((fact) => `${prose(fact.label)}: ${value(fact.value)}${inferred(fact)}`));
}

function value(text: string | undefined): string {
  return text === undefined ? NOT_RECORDED : code(text);
}

function inferred(subject: { inferred?: true }): string {
  return subject.inferred ? ' (inferred)' : '';
}
