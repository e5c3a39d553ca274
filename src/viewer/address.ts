import { useEffect, useMemo, useState } from 'preact/hooks';

export const SUITE_FIELDS = ['find', 'show', 'pattern', 'sort', 'task', 'left', 'right'] as const;
const TRACE_FIELDS = ['run', 'step', 'view', 'at', 'q', 'only', 'actor', 'outcome', 'inspector'] as const;
const CONTEXT_FIELDS = ['session', 'agent', 'workdir', 'target', 'command', 'git'] as const;
const DEBUGGER_FIELDS = [
  'mode',
  'file',
  'line',
  'edge',
  'phrase',
  'paths',
  'active',
  'mentions',
  'open',
] as const;
const FIELDS = [
  'tab',
  'follow',
  ...SUITE_FIELDS,
  ...TRACE_FIELDS,
  ...CONTEXT_FIELDS,
  ...DEBUGGER_FIELDS,
] as const;

/** What the reader is looking at, as the URL fragment holds it. An absent field has its default. */
export type Address = Partial<Record<(typeof FIELDS)[number], string>>;

/** Changes in one `series`, such as typing or playing, are a single step for the Back button. */
export type Navigate = (change: Address, series?: string) => void;

/** The series of a change that is not the reader's doing, and so no step for the Back button. */
export const IN_PLACE = 'in place';

// Browsers refuse history updates past about a hundred in ten seconds.
const WRITES_PER_WINDOW = 40;
const WINDOW_MS = 10_000;
const SETTLE_MS = 300;

export function useAddress(): [Address, Navigate] {
  const [address, setAddress] = useState(() => parseFragment(location.hash) ?? {});
  const history = useMemo(() => new AddressHistory(address), []);
  useEffect(() => {
    const follow = (): void => setAddress(history.follow());
    addEventListener('popstate', follow);
    addEventListener('click', goToHeading);
    return () => {
      removeEventListener('popstate', follow);
      removeEventListener('click', goToHeading);
    };
  }, []);
  return [address, (change, series) => setAddress(history.go(change, series))];
}

/** Left to the browser, a link to a heading would replace the address, and so lose the selection. */
function goToHeading(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]:not([href*="="])');
  const heading = link && document.getElementById(link.hash.slice(1));
  if (!heading) return;
  event.preventDefault();
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
}

/** From a file, only its name: the folder is private. */
export function linkTo(address: Address): string {
  const page =
    location.protocol === 'file:' ? location.pathname.split('/').at(-1) : location.origin + location.pathname;
  return page + toFragment(address);
}

class AddressHistory {
  #series?: string;
  #owesEntry = false;
  #writes: number[] = [];
  #timer?: number;

  constructor(private current: Address) {}

  go(change: Address, series: string | undefined): Address {
    const next = { ...this.current, ...change };
    if (toFragment(next) === toFragment(this.current)) return this.current;
    this.current = next;
    if (series !== IN_PLACE) {
      this.#owesEntry ||= series === undefined || series !== this.#series;
      this.#series = series;
    }
    clearTimeout(this.#timer);
    this.#writes = this.#writes.filter((time) => time > performance.now() - WINDOW_MS);
    if (this.#writes.length < WRITES_PER_WINDOW) this.#write();
    else this.#timer = window.setTimeout(() => this.#write(), SETTLE_MS);
    return next;
  }

  follow(): Address {
    clearTimeout(this.#timer);
    this.#series = undefined;
    return (this.current = parseFragment(location.hash) ?? this.current);
  }

  #write(): void {
    this.#writes.push(performance.now());
    history[this.#owesEntry ? 'pushState' : 'replaceState'](null, '', toFragment(this.current));
    this.#owesEntry = false;
  }
}

/** Undefined for a link to a heading of the page, which changes nothing in the viewer. */
function parseFragment(hash: string): Address | undefined {
  if (hash.length > 1 && !hash.includes('=')) return undefined;
  const parameters = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(FIELDS.map((field) => [field, parameters.get(field) ?? undefined]));
}

export function toFragment(address: Address): string {
  const given = FIELDS.flatMap((field) => (address[field] === undefined ? [] : [[field, address[field]]]));
  return `#${new URLSearchParams(given)}`;
}
