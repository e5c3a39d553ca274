import { recognise } from '../../diagnose/diagnostics/index.ts';
import { isObject } from '../../input/json.ts';
import { Scrubber } from '../../record/scrub.ts';
import { maskArguments } from '../../record/workspace/arguments.ts';
import type { TraceEvent } from '../../record/workspace/events.ts';
import { withoutFreeText, withoutQuotedFreeText } from '../../redact/free-text-arguments.ts';
import { quoteFinder } from '../../redact/quotes/index.ts';
import { WithheldStore } from '../../redact/quotes/withheld.ts';
import { describeError } from '../../output/wording/errors.ts';

/** Masks the events' data in place, as our recorder would have. Context CLI and earlier releases wrote more. */
export function maskEvents(events: readonly TraceEvent[]): void {
  const scrubber = new Scrubber();
  const freeTexts = new WithheldStore();
  const withhold = (text: string): void => freeTexts.withhold('prompt', text);
  const texts: { holder: Record<string, unknown>; key: string; text: string }[] = [];

  const holders: unknown[] = events.map(({ data }) => data);
  for (const holder of holders) {
    if (!isObject(holder) && !Array.isArray(holder)) continue;
    const fields = holder as Record<string, unknown>;
    if (Array.isArray(fields.argv))
      fields.argv = withoutFreeText(maskArguments(fields.argv.map(String), scrubber), withhold);
    if (typeof fields.command === 'string') fields.command = withoutQuotedFreeText(fields.command, withhold);
    if (typeof fields.tail === 'string') {
      scrubber.learn(fields.tail);
      const { errors } = recognise(fields.tail);
      fields.tail = errors.map(describeError).join('\n') || undefined;
    }
    for (const [key, value] of Object.entries(fields)) {
      if (typeof value === 'string') texts.push({ holder: fields, key, text: value });
      else holders.push(value);
    }
  }

  // A secret may be named after the event that quotes it.
  for (const { data } of events) scrubber.learn(data);
  const findQuotes = quoteFinder(
    [freeTexts],
    texts.map(({ text }) => text),
  );
  for (const { holder, key, text } of texts)
    holder[key] = scrubber.field(key, text, (cleaned) => findQuotes(cleaned, 'name'));
}
