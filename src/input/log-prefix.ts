/* What a CI system or a container runtime puts before each line that a program prints. */
import { isObject, parseJson } from './json.ts';

const TIME = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`;
/** `gh run view --log`, `docker compose logs`, `docker build` and `kubectl logs --prefix`. */
const ORIGIN = String.raw`[^\t]{1,300}\t[^\t]{0,300}\t\uFEFF?(?=\d{4}-)|[\w.-]{1,200} {1,200}\| |#\d{1,9} \d{1,9}\.\d{1,9} |\[pod/[^\] ]{1,600}\] `;
/** GitLab's `+` goes on with the line before. A container runtime's `P` is followed by the rest of its line. */
const STREAM = String.raw`[\da-f]{2}[OE](?: |(?<goesOn>\+))|std(?:out|err) (?:F|(?<partial>P))(?: |$)`;
const COLOURS = String.raw`(?:\x1b\[[\d;]{0,20}[mK]){0,9}`;
const PREFIX = new RegExp(
  String.raw`^\uFEFF?${COLOURS}(?<prefix>(?:${ORIGIN})?(?:(?:${TIME}|\[(?:${TIME}|\d\d:\d\d:\d\d)\])(?: (?:${STREAM})?|\r?$))?)${COLOURS}`,
);
const LAST_COLOURS = new RegExp(String.raw`(?=\x1b)${COLOURS}\r?$`);
const DOCKER_FILE = /^\{"log":"/;

export interface LogLine {
  text: string;
  /** It is the rest of the line before. */
  goesOn: boolean;
  /** Its rest is on the next line. */
  isPartial: boolean;
}

/** Undefined for a line with no prefix. */
export function behindPrefix(line: string): LogLine | undefined {
  if (line[0] === '{') return DOCKER_FILE.test(line) ? inDockerFile(parseJson(line)) : undefined;
  const match = PREFIX.exec(line)!;
  const { prefix, goesOn, partial } = match.groups!;
  return prefix
    ? { text: line.slice(match[0].length).replace(LAST_COLOURS, ''), goesOn: !!goesOn, isPartial: !!partial }
    : undefined;
}

function inDockerFile(entry: unknown): LogLine | undefined {
  if (!isObject(entry) || typeof entry.log !== 'string' || typeof entry.stream !== 'string') return undefined;
  return { text: entry.log, goesOn: false, isPartial: !entry.log.endsWith('\n') };
}
