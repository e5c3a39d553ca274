const [QUOTE, BACKSLASH, COMMA, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] =
  Buffer.from('"\\,{}[]');

/** Follows the brackets of one JSON value over its lines, without parsing it. */
export class Brackets {
  depth = 0;
  deepest = 0;
  /** About how many objects, lists and items it has. */
  values = 0;

  /** Returns where the value or the line ends. A line that ends inside a string opens and closes nothing. */
  follow(line: string): number {
    let { depth } = this;
    for (let index = 0; index < line.length; index++) {
      const code = line.charCodeAt(index);
      if (code === QUOTE) {
        index = closingQuote(line, index);
        if (index < 0) return line.length;
      } else if (code === COMMA) {
        this.values++;
      } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
        this.values++;
        if (++depth > this.deepest) this.deepest = depth;
      } else if ((code === CLOSE_BRACE || code === CLOSE_BRACKET) && --depth === 0) {
        this.depth = 0;
        return index + 1;
      }
    }
    this.depth = depth;
    return line.length;
  }
}

function closingQuote(line: string, opening: number): number {
  for (let quote = opening; ;) {
    quote = line.indexOf('"', quote + 1);
    let before = quote - 1;
    while (line.charCodeAt(before) === BACKSLASH) before--;
    if (quote < 0 || (quote - before) % 2 === 1) return quote;
  }
}
