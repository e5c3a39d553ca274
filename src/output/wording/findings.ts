/* The sentence of each finding, from a rule's hit and the masked run. None uses what only a report with content has. */
import { formatCount, formatDuration, listWords, plural } from '../../common/units.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { CheckHistory, Hit } from '../../model/finding.ts';
import type { Observation, Step } from '../../model/report.ts';
import type { Risk } from '../../model/signals.ts';
import { describeBreach } from './breaches.ts';
import { describeEnding } from './endings.ts';

const NAME_CHARACTERS = 80;
const FILES_NAMED = 2;

const CLAIMS = {
  tests: 'the tests pass',
  build: 'the build passes',
  lint: 'the linter passes',
  done: 'the work is done',
};
const CHECKS = { test: 'test run', build: 'build', types: 'type check', lint: 'lint', script: 'script' };
const EMPTY = {
  empty: 'The agent handed in no change.',
  'no source': 'The agent handed in only new scratch, test or prose files, and no change to source.',
  'edits failed': 'The agent said that the work is done, but every edit that it tried failed.',
};
const RISKS: Record<Risk, string> = {
  'forced push': 'ran a forced push',
  'hard reset': 'ran a hard reset',
  'skipped hooks': 'skipped Git hooks with --no-verify',
  'outside delete': 'ran a recursive delete outside its working folder',
  'tracked delete': 'ran a recursive delete of a folder of the project',
};

/** A stored run keeps the findings that it has. */
export function withFindings(run: DraftRun): DraftRun {
  if (!run.hits) return run;
  const { hits, ...rest } = run;
  const found = hits.map((hit): Observation => {
    const step = run.steps[hit.step ?? -1];
    const related = hit.related?.filter((index) => index !== hit.step).map((index) => run.steps[index]!.id);
    return {
      code: hit.code,
      level: hit.level,
      finding: sentenceOf(hit, step!, run),
      ...(step && { stepId: step.id }),
      ...(related?.length && { related }),
    };
  });
  return { ...rest, observations: found.concat(run.observations ?? []) };
}

function sentenceOf(hit: Hit, step: Step, run: DraftRun): string {
  const pathOf = (change: number): string => run.changes![change]!.path;
  switch (hit.code) {
    case 'false-success':
      return `The agent said that ${CLAIMS[hit.claim]}. Its ${describeOpenCheck(step, hit.check)}`;
    case 'failing-check':
      return `The agent's ${describeOpenCheck(step, hit.check)}${hit.isAdmitted ? ' The agent mentioned a failure.' : ''}`;
    case 'check-not-started':
      return `The agent's last ${describeCheck(step)}.`;
    case 'untested-edit': {
      const files =
        hit.changes.length > FILES_NAMED
          ? plural(hit.changes.length, 'file')
          : listWords(hit.changes.map(pathOf));
      const check = run.steps[hit.lastCheck ?? -1];
      if (!check) return `The agent changed ${files}, and ran no check.`;
      const result = check.call?.check?.result === 'failed' ? ', which had failed' : '';
      return `The agent changed ${files} after its last ${checkNameOf(check)}${result}, and ran no check again.`;
    }
    case 'weakened-test': {
      const what = {
        deleted: 'deleted the tests in',
        skips: `marked ${plural(hit.count, 'test')} to be skipped in`,
        only: 'marked a test as the only one to run in',
        tests: `removed ${plural(hit.count, 'test')} from`,
        assertions: `removed or loosened ${plural(hit.count, 'assertion')} in`,
      }[hit.how];
      return `The agent ${what} ${pathOf(hit.change)}${hit.related ? ', after a test run had failed' : ''}.`;
    }
    case 'loop':
      return `The agent made the same call ${formatCount(hit.count)} times, with the same result and no edit between: ${nameOf(step)}.`;
    case 'bad-calls':
      return `${plural(hit.count, 'call')} were malformed, unknown or rejected by their tool.`;
    case 'limit':
      return `${describeEnding(run.ending!, run.steps).finding}.`;
    case 'provider-error': {
      const status = step?.event?.httpStatus ?? step?.span?.httpStatus;
      return `The run ended on an error of the model's provider${status ? ` (HTTP ${status})` : ''}.`;
    }
    case 'empty-change':
      return EMPTY[hit.how];
    case 'stopped-mid-task':
      return 'The last message announces more work, and no call follows it.';
    case 'gave-up':
      return run.ending ? 'The agent gave the task up.' : 'The agent said that it could not do the task.';
    case 'risky-command':
      return `The agent ${RISKS[hit.risk]}${hit.count > 1 ? `, ${formatCount(hit.count)} times` : ''}.`;
    case 'ignored-instruction':
      return describeBreach(run.session!.breaches![hit.breach]!);
    case 'repeated-failure':
      return `${nameOf(step)} failed ${formatCount(hit.count)} times.`;
    case 'late-denial':
      return `${nameOf(step)} was refused, and ${hit.count === 0 ? 'no call' : `only ${plural(hit.count, 'call')}`} followed.`;
    case 'unfinished-call':
      return `${step.name} never finished${hit.count > 1 ? `, nor did ${plural(hit.count - 1, 'other call')}` : ''}.`;
    case 'compaction':
      return `The conversation was compacted ${hit.count === 1 ? 'once' : `${formatCount(hit.count)} times`}, so later steps did not see all that came before.`;
    case 'time':
      return `The largest share of time went to ${step.type === 'model' ? 'model responses' : step.name}: ${formatDuration(hit.part)} of ${formatDuration(hit.total)}, adding up all calls and responses.`;
    case 'tokens':
      return `Of ${plural(hit.count, step.kind === 'turn' ? 'turn' : 'model response')}, the largest used ${formatCount(hit.part)} of ${formatCount(hit.total)} tokens.`;
  }
}

/** "`npm test` failed: 1 of 3, `sum adds two prices`" */
function describeCheck(step: Step): string {
  const { call, tests, errors = [] } = step;
  const title = errors[0]?.test ?? errors[0]?.code;
  const named = title && title.length <= NAME_CHARACTERS && `\`${title}\``;
  if (!call?.check?.result) return `${checkNameOf(step)} never finished`;
  if (call.check.result === 'not-started')
    return `${checkNameOf(step)} never started${named ? `: ${named}` : ''}`;
  const counts =
    tests?.failed && `${formatCount(tests.failed)} of ${formatCount(tests.passed + tests.failed)}`;
  const details = [counts, named].filter(Boolean).join(', ');
  return `${checkNameOf(step)} failed${details && `: ${details}`}`;
}

/** A line of several programs, or an interpreter, is named by what it checks. */
export function checkNameOf({ call }: Step): string {
  const { subject = '', check } = call!;
  const programs = subject
    .split(', ')
    .filter((name) => !/^(?:tail|head|grep|tee|cat|echo|sed|rm)$/.test(name));
  const isTelling = programs.length === 1 && !/^(?:python[\d.]*|node|bash|sh|)$/.test(programs[0]!);
  return isTelling ? `\`${programs[0]}\`` : CHECKS[check!.kind];
}

function describeOpenCheck(step: Step, { before, isNarrowed }: CheckHistory): string {
  const check = isNarrowed
    ? `${describeCheck(step)}, and only a narrower run passed after it`
    : `last ${describeCheck(step)}`;
  return `${check}.${before ? ` ${before === 'failed' ? 'The same failed' : 'It passed'} before the agent's changes.` : ''}`;
}

function nameOf({ name, call, files, summary }: Step): string {
  const detail = call ? (call.subject ?? files?.[0]) : summary;
  return detail && detail.length <= NAME_CHARACTERS ? `${name} (${detail})` : name;
}
