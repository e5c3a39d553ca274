import { withoutMarkerNumbers } from '../../report/markers.ts';

/** What differs between two runs of the same work, with what stands in for it. Every repeat is bounded. */
const VOLATILE: [RegExp, string][] = [
  [/\[… [\d,]{1,11} \w{4,10} cut\]/g, '[…]'],
  [
    /(?:(?:\/private)?\/var\/folders\/[^/\s]{1,9}\/[^/\s]{1,60}\/T|(?<![\w.])\/tmp|\\Temp)[/\\][^/\\\s'"]{1,200}/g,
    '<temp>',
  ],
  [/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi, '<id>'],
  [/\d{4}-\d\d-\d\d(?:[T _]\d\d[:-]\d\d(?:[:-]\d\d(?:[.,-]\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?)?/g, '<time>'],
  [/(?<!\d)20\d\d[01]\d[0-3]\d(?:[T_-]?\d{6,9}Z?)?(?!\d)|(?<![\d:])\d\d?:\d\d:\d\d(?:\.\d{1,9})?/g, '<time>'],
  [/(localhost|\d\.\d{1,3}\.\d{1,3}|\]):\d{4,5}\b/g, '$1:<port>'],
  [/\b(port|pid|process)([ =:]{1,2})\d{2,7}\b/gi, '$1$2<id>'],
  [/(\.[a-z]{1,4}):\d{1,6}(?::\d{1,4})?\b/g, '$1:<line>'],
  [/\b(?:toolu|call|msg|req|resp|chatcmpl)[_-](?=[a-z]{0,64}[A-Z\d])[A-Za-z\d]{8,64}/g, '<id>'],
  [/\b[0-7][\dA-HJKMNP-TV-Z]{25}\b/g, '<id>'],
  [/(?<![a-z\d])(?:(?=[a-f]{0,127}\d)(?=\d{0,127}[a-f])[\da-f]{7,128}|\d{10,128})(?![a-z\d])/gi, '<id>'],
  [/(?<![\w.,])<?\d[\d,.]{0,15} ?(?:ms|s|sec|seconds?|min|h)\b(?: \d\d? (?:s|min)\b)?/g, '<duration>'],
  [/(?<![\w.,])[\d,]{1,15} (?:tokens? in, [\d,]{1,15} out|to [\d,]{1,15} tokens)\b/g, '<size>'],
  [/(?<![\w.,])\d[\d,.]{0,15} ?(?:bytes?|[kKMG]i?B|tokens?|characters?)\b/g, '<size>'],
];

/** The text without its ids, times, ports, temporary folders, hashes, sizes and marker numbers. */
export function stableText(text: string): string {
  if (!/\d|tmp|Temp|folders/.test(text)) return text;
  return VOLATILE.reduce(
    (result, [pattern, standIn]) => result.replace(pattern, standIn),
    withoutMarkerNumbers(text),
  );
}

export function isSameText(good: string | undefined, bad: string | undefined): boolean {
  return good === bad || (good !== undefined && bad !== undefined && stableText(good) === stableText(bad));
}

/** One side may have been made without error text. */
export function haveOtherMessages(good?: { message?: string }, bad?: { message?: string }): boolean {
  return !!good?.message && !!bad?.message && !isSameText(good.message, bad.message);
}
