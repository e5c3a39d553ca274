import { randomUUID } from 'node:crypto';
import type { LiveMessage } from '../report/live.ts';
import { patchBetween } from '../report/patch.ts';
import type { Report } from '../model/report.ts';
import { serverEvent } from './audience.ts';

const PATCHES_KEPT = 200;
const CHARACTERS_KEPT = 8_000_000;

/** The reports that pages were given: the last one whole, and the way to it from a few before. */
export class Revisions {
  readonly #server = randomUUID();
  readonly #patches: { from: string; event: string }[] = [];
  #characters = 0;
  #count = 0;
  #report: Report | undefined;

  get current(): string {
    return `${this.#server}.${this.#count}`;
  }

  /** Returns the event that brings a page from the revision before, if there was one and it differs. */
  advanceTo(report: Report): string | undefined {
    const before = this.#report;
    this.#report = report;
    if (before === undefined || before === report) return undefined;

    const from = this.current;
    const patch = patchBetween(before, report);
    this.#count++;
    const message: LiveMessage = { type: 'patch', revision: this.current, patch };
    const event = serverEvent(message, { id: this.current });
    this.#patches.push({ from, event });
    this.#characters += event.length;
    while (this.#patches.length > PATCHES_KEPT || this.#characters > CHARACTERS_KEPT)
      this.#characters -= this.#patches.shift()!.event.length;
    return event;
  }

  eventsAfter(revision: string | undefined): string[] {
    if (revision === this.current) return [];
    const first = this.#patches.findIndex(({ from }) => from === revision);
    if (first < 0) return [serverEvent({ type: 'reset' } satisfies LiveMessage)];
    return this.#patches.slice(first).map(({ event }) => event);
  }
}
