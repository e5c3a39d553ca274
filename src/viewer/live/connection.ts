import { LIVE_ROUTES, type LiveMessage, type LiveState, type LiveStatus } from '../../report/live.ts';
import { applyPatch } from '../../report/patch.ts';
import { ReportStore } from '../report-store.ts';

const RETRY_MS = 1000;
const SHORTEST_REST_MS = 50;
/** After drawing a change, the page is left to the reader for this many times as long. */
const REST_PER_WORK = 2;

export interface Live {
  store: ReportStore;
  /** `paused` is a hidden tab. */
  link: 'connecting' | 'connected' | 'gone' | 'paused';
  status: LiveStatus;
}

/** Keeps up with the server, and tells of changes no faster than the page can draw them. */
export class Connection {
  #stream?: EventSource;
  #attempt?: AbortController;
  #retry?: number;
  #isResting = false;
  #told: Live;

  constructor(
    private live: Live,
    private revision: string,
    private readonly onChange: (live: Live) => void,
  ) {
    this.#told = live;
  }

  start(): void {
    // A browser allows six connections to a host, so a hidden tab gives its own back.
    const adapt = (): void => {
      if (!document.hidden) return this.#open();
      this.#close();
      if (this.live.link !== 'gone') this.#update({ link: 'paused' });
    };
    document.addEventListener('visibilitychange', adapt);
    adapt();
  }

  #open(): void {
    this.#close();
    this.#stream = new EventSource(
      `${LIVE_ROUTES.stream}?${new URLSearchParams({ revision: this.revision })}`,
    );
    this.#stream.onmessage = ({ data }) => this.#receive(JSON.parse(data as string) as LiveMessage);
    // Left to itself, it would come back with the revision that it first asked for.
    this.#stream.onerror = () => this.#lose();
  }

  #close(): void {
    this.#stream?.close();
    this.#attempt?.abort();
    clearTimeout(this.#retry);
  }

  #lose(): void {
    this.#close();
    this.#update({ link: 'gone' });
    this.#retry = window.setTimeout(() => this.#open(), RETRY_MS);
  }

  #receive(message: LiveMessage): void {
    if (message.type === 'status') return this.#update({ link: 'connected', status: message });
    if (message.type === 'reset') return void this.#reset();
    const { store } = this.live;
    this.#update({ store: store.withReport(applyPatch(store.report, message.patch)) });
    this.revision = message.revision;
  }

  async #reset(): Promise<void> {
    this.#close();
    const { signal } = (this.#attempt = new AbortController());
    try {
      const { revision, blocks } = (await (await fetch(LIVE_ROUTES.state, { signal })).json()) as LiveState;
      this.#update({ store: ReportStore.ofBlocks((index) => blocks[index]!) });
      this.revision = revision;
      this.#open();
    } catch {
      if (!signal.aborted) this.#lose();
    }
  }

  #update(change: Partial<Live>): void {
    this.live = { ...this.live, ...change };
    this.#tell();
  }

  #tell(): void {
    if (this.#isResting || this.#told === this.live) return;
    this.#isResting = true;
    const began = performance.now();
    this.onChange((this.#told = this.live));
    // Preact draws in a microtask, so that is done by now.
    setTimeout(() => {
      const rest = Math.max(SHORTEST_REST_MS, REST_PER_WORK * (performance.now() - began));
      setTimeout(() => {
        this.#isResting = false;
        this.#tell();
      }, rest);
    });
  }
}
