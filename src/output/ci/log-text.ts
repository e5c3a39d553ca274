/** Commands that a runner obeys anywhere in a line: GitHub's and Azure's ##[…], and GitLab's sections. */
const LOG_COMMAND = /##[a-z]{0,10}(?=\[)|section_(?:start|end):(?=\d)/gi;
/** GitHub's ::command:: counts only at the start of a line. */
const LINE_COMMAND = /^([^\S\n]*:)(?=:)/gm;

/** A space breaks each command, and leaves it readable. */
export function inertInLog(text: string): string {
  return text.replace(LOG_COMMAND, '$& ').replace(LINE_COMMAND, '$1 ');
}
