/* `is_error` covers failures, denials and interrupts alike, and only new logs have fields that tell them apart. */
import type { StepStatus } from '../../model/report.ts';
import type { UserRecord } from './records.ts';

// These match the start of a text that Claude Code wrote in place of an output.
const DENIALS = [
  /^The user doesn't want to (?:proceed|take this action)/,
  /^Permission (?:to (?:use|read|edit) |for this (?:tool use|action) (?:was|has been) denied)/,
  /^Claude requested permissions/,
  /^(?:PreToolUse:\S+ hook error|\S+ operation blocked by hook)/,
  /^(?!Exit code).*(?:denied by your permission settings|execution blocked by permission rules)/,
  // A question that nobody could be asked, and the answer to every call of a warm-up.
  /^(?:Exit plan mode\?|Answer questions\?|Execute (?:skill|slash command): \S+|Warmup)$/,
];
const COMMAND_DENIALS = [
  /^This (?:Bash )?command (?:requires approval|contains multiple operations)/,
  /^(?:Command|Compound commands?|jq command) (?:contains|appears to be|uses|accesses|writes to|with) /,
  /^(?!Exit code).*(?:was blocked(?:\. For security| by a deny rule)|requires? (?:manual|explicit) approval)/,
  /^Dangerous \w+ operation detected/,
];
const INTERRUPT = /^(?:Exit code \d+\n)?\[Request interrupted by user/;

export function statusOfError(tool: string, text: string, record: UserRecord): StepStatus {
  if (record.toolCallEnded === 'stopped_during_run' || record.toolDenialKind === 'interrupted')
    return 'unfinished';
  if (record.permissionDecision?.decision === 'reject' || record.toolDenialKind || isDenial(tool, text))
    return 'refused';
  return INTERRUPT.test(text) ? 'unfinished' : 'failed';
}

function isDenial(tool: string, text: string): boolean {
  const notice = text.replace(/^<tool_use_error>/, '');
  const denials = tool === 'Bash' ? [...DENIALS, ...COMMAND_DENIALS] : DENIALS;
  return denials.some((denial) => denial.test(notice));
}
