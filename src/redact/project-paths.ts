/* A page works out what each agent loads from masked paths, so these keep the names that agents look for. */
import type { Range } from './span.ts';

const AGENTS_OWN = new RegExp(
  [
    String.raw`(?<=^|/)(?:(?:CLAUDE|AGENTS|GEMINI|SKILL)(?:\.local|\.override)?\.md|\.cursorrules|\.git)$`,
    String.raw`(?<=^|/)\.(?:claude|codex|gemini|agents|cursor|github|copilot)/` +
      String.raw`(?:(?:rules|commands|skills|agents|reviewers|instructions)/|(?:settings(?:\.local)?\.json|config\.toml|copilot-instructions\.md)$)?`,
    String.raw`(?:\.instructions)?\.(?:mdc?|toml)$`,
  ].join('|'),
  'g',
);

/** `found` is what `mask` would remove. What reaches beyond such a name is masked whole. */
export function maskAroundOwnNames(
  path: string,
  found: readonly Range[],
  mask: (text: string) => string,
): string {
  if (found.length === 0) return mask(path);
  const own = Array.from(path.matchAll(AGENTS_OWN), ({ 0: name, index }) => ({
    start: index,
    end: index + name.length,
  }));
  const touching = found.flatMap((span) =>
    own
      .filter(({ start, end }) => span.start < end && start < span.end)
      .map(({ start, end }) => start <= span.start && span.end <= end),
  );
  if (touching.length === 0 || touching.includes(false)) return mask(path);
  const masked = own.map(
    ({ start, end }, index) => mask(path.slice(own[index - 1]?.end, start)) + path.slice(start, end),
  );
  return masked.join('') + mask(path.slice(own.at(-1)!.end));
}
