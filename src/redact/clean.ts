/* eslint-disable no-control-regex -- control characters are what this file removes */
/** Anything but ASCII, Latin letters, and the dashes, quotes, arrows and boxes that prose is full of. */
const MAY_NEED_CLEANING = /[^\t\n -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2030-\u205e\u2070-\u2bff]/;
const TERMINAL_ESCAPE =
  /(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[()][0-B]/g;
const LINE_BREAK = /\r\n?|[\v\f\x85\u2028\u2029]/g;
const INVISIBLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\p{Default_Ignorable_Code_Point}]/u;
/** A picture with the selector and joiner that shape it. Ranges, since Unicode's properties differ between Nodes. */
const EMOJI = /[\u2190-\u2bff\u{1f000}-\u{1faff}]\ufe0f?\u200d?/u;
/** In Persian and the scripts of India, a joiner or non-joiner after a letter is part of the spelling. */
const JOINED_LETTER = /[\u0900-\u0dff\u0620-\u06ff][\u200c\u200d]/u;
const JOINED_OR_INVISIBLE = new RegExp(`(${EMOJI.source}|${JOINED_LETTER.source})|${INVISIBLE.source}`, 'gu');

/** Removes what a reader cannot see, since it can hide a secret from a rule or disguise the text. */
export function cleanText(text: string): string {
  if (!MAY_NEED_CLEANING.test(text)) return text;
  return text
    .toWellFormed()
    .replace(TERMINAL_ESCAPE, '')
    .replace(LINE_BREAK, '\n')
    .replace(JOINED_OR_INVISIBLE, '$1');
}

export function toOneLine(text: string): string {
  if (!/[\t\n]/.test(text)) return text;
  return text
    .split(/[\t\n]/)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
}
