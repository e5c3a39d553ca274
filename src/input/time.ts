const ISO_LIKE =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?))? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$/i;
const LATEST_DATE = 8.64e15;

/**
 * Epoch milliseconds from a number or a year-first date. A time with no zone is read as UTC, never as
 * local time. Anything else is undefined: 01/02/2026 would be a guess.
 */
export function parseTime(value: unknown): number | undefined {
  if (typeof value === 'number') return Math.abs(value) <= LATEST_DATE ? value : undefined;
  if (typeof value !== 'string') return undefined;
  const time = Date.parse(
    value.length === 24 && value[10] === 'T' && value[23] === 'Z' ? value : toIso(value),
  );
  return Number.isNaN(time) ? undefined : time;
}

function toIso(text: string): string {
  const match = ISO_LIKE.exec(text.trim());
  if (!match) return '';
  const [, year, month, day, clock = '00:00', zone = 'Z'] = match;
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}` : 'Z';
  return `${year}-${month}-${day}T${clock.replace(',', '.')}${offset}`;
}
