/** Commands that a runner obeys anywhere in a line: the ##…[…] of GitHub, Azure and TeamCity, and GitLab's sections. */
const LOG_COMMAND = /##[a-z]{0,10}(?=\[)|section_(?:start|end):(?=\d)/gi;
/** GitHub's ::command:: counts only at the start of a line. */
const LINE_COMMAND = /^([^\S\n]*:)(?=:)/gm;

/** A space breaks each command, and leaves it readable. */
export function inertInLog(text: string): string {
  return text.replace(LOG_COMMAND, '$& ').replace(LINE_COMMAND, '$1 ');
}

/** In JSON, an escape breaks the command and keeps the value. No line of JSON starts with a colon. */
export function inertJson(json: string): string {
  return json.replace(LOG_COMMAND, (command) => `${command.slice(0, -1)}${escaped(command.at(-1)!)}`);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
