const ISO_LIKE =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?))? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$/i;
const EPOCH = /^\d{10,19}(?:\.\d+)?$/;
const LATEST_DATE = 8.64e15;

/**
 * Epoch milliseconds from an epoch count or a year-first date. A time with no zone is read as UTC, never as
 * local time. Anything else is undefined: 01/02/2026 would be a guess.
 */
export function parseTime(value: unknown): number | undefined {
  if (typeof value === 'number') return fromEpoch(value);
  if (typeof value !== 'string') return undefined;
  const time = Date.parse(
    value.length === 24 && value[10] === 'T' && value[23] === 'Z' ? value : toIso(value),
  );
  if (!Number.isNaN(time)) return time;
  return EPOCH.test(value) ? fromEpoch(Number(value)) : undefined;
}

/** From 2001 to 2286, seconds have 10 digits, milliseconds 13, microseconds 16 and nanoseconds 19. */
function fromEpoch(count: number): number | undefined {
  if (count >= 1e9 && count < 1e10) return Math.round(count * 1e3);
  if (count >= 1e15 && count < 1e16) return Math.round(count / 1e3);
  if (count >= 1e18 && count < 1e19) return Math.round(count / 1e6);
  return Math.abs(count) <= LATEST_DATE ? count : undefined;
}

function toIso(text: string): string {
  const match = ISO_LIKE.exec(text.trim());
  if (!match) return '';
  const [, year, month, day, clock = '00:00', zone = 'Z'] = match;
  // `Date.parse` would take 30 February for a day in March.
  if (day! > '28' && new Date(`${year}-${month}-${day}`).getUTCDate() !== Number(day)) return '';
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}` : 'Z';
  return `${year}-${month}-${day}T${clock.replace(',', '.')}${offset}`;
}
