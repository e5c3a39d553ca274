import type { Report, Run } from '../../model/report.ts';
import { findingsOf, focusOf, type ShownOutcome } from '../../report/shown-outcome.ts';
import { describeResults } from '../wording/comparison.ts';
import { describeLocation, nameOfRun } from '../wording/report.ts';
import { linesBelow, verdictOfRun } from '../wording/verdict.ts';

const SUITE = 'render-trace-report';
const ILLEGAL_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

type Tag = 'failure' | 'error' | 'skipped';

/** A run that broke, stopped or has no known end is neither passed nor refuted. One with no grade is no pass. */
const TAGS: Record<ShownOutcome, Tag | undefined> = {
  failed: 'failure',
  problem: 'failure',
  error: 'error',
  stopped: 'error',
  unknown: 'error',
  ungraded: 'skipped',
  scored: 'skipped',
  ok: undefined,
};

export interface JunitOptions {
  /** The path of each run's report, by run id, as the CI server will look for it. */
  attachments: ReadonlyMap<string, string>;
  /** Why each input that gave no run did not. */
  gaps: readonly string[];
}

interface Case {
  classname: string;
  name: string;
  seconds?: number;
  result?: { tag: Tag; type: string; message: string; body: string };
  attachment?: string;
}

export function toJunit(report: Report, { attachments, gaps }: JunitOptions): string {
  const cases = withUniqueNames([
    ...report.runs.toReversed().map((run) => caseOf(run, attachments.get(run.id))),
    ...gaps.map(gapCase),
  ]);
  const count = (tag: string): number => cases.filter(({ result }) => result?.tag === tag).length;
  const skipped = count('skipped') > 0 ? ` skipped="${count('skipped')}"` : '';
  const totals = `name="${SUITE}" tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}"${skipped}`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...cases.flatMap(caseLines),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function caseOf(run: Run, attachment: string | undefined): Case {
  return {
    classname: run.test?.suite ?? run.trial?.suite ?? run.producer.name,
    // A server follows a case by its name, and a job has another every night.
    name: nameOfRun({
      title: run.test?.name ?? run.title,
      trial: run.trial && { ...run.trial, job: undefined },
    }),
    seconds: run.duration === undefined ? undefined : run.duration / 1000,
    result: resultOf(run),
    attachment,
  };
}

function resultOf(run: Run): Case['result'] {
  const { diagnosis, comparison, steps } = run;
  const verdict = verdictOfRun(run);
  const { shownAs, headline } = verdict;
  const tag = TAGS[shownAs];
  if (!tag) return undefined;
  const message = headline.text;
  const focus = focusOf(run);
  const source = steps.find(({ id }) => id === focus)?.source;
  // GitLab shows the body and not the attribute, so the body starts with the headline too.
  const lines = [
    message,
    diagnosis?.message && !message.includes(diagnosis.message) && diagnosis.message,
    ...linesBelow(run, verdict),
    ...(comparison ? describeResults(comparison) : []),
    comparison?.divergence && `First divergence from the baseline: ${comparison.divergence.finding}`,
    source && `At ${describeLocation(source)}`,
  ];
  const type = shownAs === 'problem' ? findingsOf(run, 'problem')[0]!.code : shownAs;
  return { tag, type, message, body: lines.filter(Boolean).join('\n') };
}

function gapCase(message: string): Case {
  return { classname: SUITE, name: 'input', result: { tag: 'error', type: 'input', message, body: message } };
}

/** GitLab keeps only the first of the cases that share a name. */
function withUniqueNames(cases: Case[]): Case[] {
  const uses = new Map<string, number>();
  const taken = new Set(cases.map(({ classname, name }) => `${classname}\n${name}`));
  return cases.map((each) => {
    const key = `${each.classname}\n${each.name}`;
    let use = (uses.get(key) ?? 0) + 1;
    while (use > 1 && taken.has(`${key} (${use})`)) use++;
    uses.set(key, use);
    return use === 1 ? each : { ...each, name: `${each.name} (${use})` };
  });
}

function caseLines({ classname, name, seconds, result, attachment }: Case): string[] {
  const time = seconds === undefined ? '' : ` time="${seconds.toFixed(3)}"`;
  const start = `    <testcase classname="${text(classname)}" name="${text(name)}"${time}`;
  const children = [
    result &&
      `<${result.tag}${result.tag === 'skipped' ? '' : ` type="${text(result.type)}"`} message="${text(result.message)}">${text(result.body)}</${result.tag}>`,
    attachment && `<system-out>[[ATTACHMENT|${escapeXml(attachment)}]]</system-out>`,
  ].flatMap((child) => (child ? `      ${child}` : []));
  return children.length === 0 ? [`${start}/>`] : [`${start}>`, ...children, '    </testcase>'];
}

/** An entity would not do: servers look for attachments after they have parsed the XML. */
function text(value: string): string {
  return escapeXml(value.replace(/\[\[(?=ATTACHMENT\|)/gi, '[[ '));
}

function escapeXml(value: string): string {
  return value.replace(ILLEGAL_IN_XML, '\ufffd').replace(/[&<>"]/g, (character) => ENTITIES[character]!);
}
