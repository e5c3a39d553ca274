import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { Quote } from '../../components/Quote.tsx';
import { keepStart } from '../../components/shorten.ts';
import { Highlighted } from '../../components/Text.tsx';
import type { Content } from '../../model/evidence.ts';
import { plural } from '../../common/units.ts';
import { Code } from './Code.tsx';
import { Markdown } from './Markdown.tsx';

const FOLDED = { lines: 16, characters: 1600 };

/** A prompt, an answer or a call's input or output, rendered only when its step is opened. */
export function RichContent({ text, syntax }: Content): JSX.Element {
  const [isOpened, setOpened] = useState(false);
  const query = useContext(Highlighted).toLowerCase();
  const holdsHit = query !== '' && text.toLowerCase().includes(query);
  const lines = text.split('\n');
  const isLong = lines.length > 1.5 * FOLDED.lines || text.length > 1.5 * FOLDED.characters;
  const isFolded = isLong && !isOpened && !holdsHit;
  const shown = isFolded ? keepStart(lines.slice(0, FOLDED.lines).join('\n'), FOLDED.characters) : text;

  return (
    <div class={isFolded ? 'content is-folded' : 'content'}>
      {/* As written, since a hit can lie in markup, a link's address or coloured code. */}
      {!syntax || holdsHit ? (
        <Quote text={shown} />
      ) : syntax === 'markdown' ? (
        <Markdown text={shown} />
      ) : (
        <Code text={shown} language={syntax} />
      )}
      {isLong && !holdsHit && (
        <button aria-expanded={isOpened} onClick={() => setOpened(!isOpened)}>
          {isOpened
            ? 'Show less'
            : `Show all ${lines.length > FOLDED.lines ? plural(lines.length, 'line') : plural(text.length, 'character')}`}
        </button>
      )}
    </div>
  );
}
