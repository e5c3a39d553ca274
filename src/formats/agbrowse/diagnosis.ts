import type { DraftRun } from '../../model/draft.ts';
import { listWords } from '../../common/units.ts';
import { isSessionAlone, sessionHashOf, type Command } from './command.ts';
import { isEval, type Metadata } from './metadata.ts';
import type { Verdict } from './verdict.ts';

type Explanation = Omit<NonNullable<DraftRun['diagnosis']>, 'stepId'>;

const STORE = 'web-ai-sessions.json';
const SUPPLY_STORE = `Name ${STORE} along with the trace. It is in "$BROWSER_AGENT_HOME", by default "~/.browser-agent"; only the sessions that belong to the trace enter the report.`;
const SUPPLY_EVAL_RESULT =
  'Run the eval again as "agbrowse web-ai eval --trace-dir traces --json > eval-result.json", then name both traces and eval-result.json.';
const SUPPLY_OUTPUT =
  'Run the command again with "--json > output.txt 2>&1", then name that file along with the trace.';
const SUPPLY_TRACE =
  'Name the folder given as --trace-dir too: an error that a command throws is recorded there, and not in the store.';

/** `subject` begins the sentence: "web-ai query on chatgpt". */
export function explain(
  subject: string,
  command: Command,
  verdict: Verdict,
  metadata: Metadata,
): Explanation {
  const { outcome, failure, culprit } = verdict;
  const message = failure?.message ?? culprit?.message;
  if (outcome === 'unknown') return explainMissingEnd(subject, command);
  if (outcome === 'stopped') {
    const rule = failure?.ruleId ? `the policy rule ${failure.ruleId}` : 'a policy';
    return { finding: `${subject} was stopped by ${rule} (${failure?.code ?? 'inferred'})`, message };
  }
  const finding = `${subject} ${whatHappened(verdict)}`;
  const gap = missingFile(command, verdict, metadata);
  if (!gap) return { finding, message };
  // The headline goes on with the message, which must not read as a remark on the missing file.
  const aside = message ? ` (${gap.finding})` : `; ${gap.finding}`;
  return { finding: finding + aside, message, advice: gap.advice };
}

function explainMissingEnd(subject: string, command: Command): Explanation {
  if (command.call) return { finding: `${subject} got no response before the log ended` };
  const finding = `${subject} has no recorded end`;
  return isSessionAlone(command) ? { finding, advice: SUPPLY_TRACE } : { finding };
}

function whatHappened({ status, failure, broken, culprit }: Verdict): string {
  const code = failure?.code ?? culprit?.code;
  const verb = status === 'timeout' ? 'timed out' : 'failed';
  const isTelling = status !== undefined && !/^(?:error|fail|timeout|ok|sent|complete)$/.test(status);
  const ending = code ? ` with ${code}` : isTelling ? ` with the status ${status}` : '';
  if (broken.length > 0) {
    const intents = broken.map(({ event, isInferred }) =>
      isInferred ? `${event.name} (inferred)` : event.name,
    );
    return `could not resolve ${listWords(intents)} and ${verb}${ending}`;
  }
  if (!culprit) return `${verb}${ending}`;
  const purpose = culprit.intent ? ` for ${culprit.intent}` : '';
  return `${verb} at the ${culprit.name} step${purpose}${ending}`;
}

function missingFile(
  command: Command,
  { status, failure, broken, culprit }: Verdict,
  metadata: Metadata,
): { finding: string; advice?: string } | undefined {
  if (isEval(metadata) && !failure && !culprit) {
    const finding = 'the cause is in the eval result JSON from its stdout, which was not given';
    return { finding, advice: SUPPLY_EVAL_RESULT };
  }
  if (broken.length > 0 || culprit?.code || culprit?.message || command.call) return undefined;

  if (failure?.code !== undefined) {
    // Only ChatGPT's resolver records its steps.
    const mayBeTarget = failure.code.startsWith('provider.') && metadata.provider === 'chatgpt';
    if (!mayBeTarget || command.hasStore) return undefined;
    return { finding: `its resolver steps are in ${STORE}, which was not given`, advice: SUPPLY_STORE };
  }
  if (!command.stored && (status === 'timeout' || sessionHashOf(command) !== undefined)) {
    const finding = command.hasStore
      ? `the error code is in its session, which the ${STORE} given does not hold`
      : `the error code is in ${STORE}, which was not given`;
    return { finding, advice: SUPPLY_STORE };
  }
  if (failure || culprit || command.output || isSessionAlone(command)) return undefined;
  return { finding: 'any error text is in its stdout or stderr, which was not given', advice: SUPPLY_OUTPUT };
}
