/* Query and fragment values, and the path segments that grant access. Host and ordinary path stay. */
import { isHashOrUuid, isPlaceholder, looksGenerated } from '../secret-names.ts';
import type { Span } from '../../span.ts';
import { anyOf, beforePunctuation, type Rule } from './rule.ts';

/** A URL from its `://`, a webhook from its host, or the query of a relative URL. */
const URL_TAIL =
  /(?::\/\/|(?:hooks\.slack\.com|discord\.com|api\.telegram\.org)\/|(?<=[\w/])\?(?=[\w.%-]{1,64}=))(?:[^\s"'`<>\\]*)/g;
const PARAMETER = /[?#&]([\w.%[\]-]{1,64}=)?([^&#]*)/g;
const WEBHOOK = anyOf([
  /hooks\.slack\.com\/(?:services|workflows|triggers)\//,
  /\/(?:webhook(?:s|b2)?|hooks\/catch)\//,
  /api\.telegram\.org\/bot/,
]);
const SHARED_PAGE = anyOf([
  /\/(?:c|chat|chats|share|conversations?|threads?|invite)\//,
  /gemini\.google\.com\/(?:u\/\d\/)?app\//,
  /(?:docs|drive)\.google\.com\/[a-z\d/]{1,30}\/(?:d|folders)\/(?:e\/)?/,
]);
const PRIVATE_PATH = new RegExp(String.raw`${WEBHOOK}(.+)|${SHARED_PAGE}([\w-]{8}[\w-]*)`, 'g');
const SHORTEST_GENERATED_VALUE = 12;

export const URL_VALUES: Rule = {
  hint: ['://', '?', 'slack.com/', 'discord.com/', 'telegram.org/'],
  find(text) {
    return Array.from(text.matchAll(URL_TAIL)).flatMap(({ index, 0: tail }) => {
      const url = text.slice(index, beforePunctuation(text, index, index + tail.length));
      const path = url.split(/[?#]/, 1)[0]!;
      return [...pathSpans(path, index), ...parameterSpans(url.slice(path.length), index + path.length)];
    });
  },
};

function pathSpans(path: string, offset: number): Span[] {
  return Array.from(path.matchAll(PRIVATE_PATH)).flatMap((match) => {
    const value = match[1] ?? match[2]!;
    const end = offset + match.index + match[0].length;
    const isId = value.length >= 8 && /\d|.[A-Z]/.test(value);
    return isId ? { start: end - value.length, end, kind: 'url-value' } : [];
  });
}

function parameterSpans(parameters: string, offset: number): Span[] {
  return Array.from(parameters.matchAll(PARAMETER)).flatMap((match) => {
    const value = match[2]!;
    if (isPlaceholder(value)) return [];
    const end = offset + match.index + match[0].length;
    // `?tab=overview` or `?ref=<commit>` must not take that word or commit out of the whole report.
    const maybeSecret =
      value.length >= SHORTEST_GENERATED_VALUE && looksGenerated(value) && !isHashOrUuid(value);
    return { start: end - value.length, end, kind: 'url-value', onlyHere: !maybeSecret };
  });
}
