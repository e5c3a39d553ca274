// Each gives at most `length` characters, the ellipsis included, and never half of a surrogate pair.

export function keepStart(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '')}…` : text;
}

export function keepEnd(text: string, length: number): string {
  return text.length > length ? `…${text.slice(1 - length).replace(/^\p{Surrogate}/u, '')}` : text;
}
