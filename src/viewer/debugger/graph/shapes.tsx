import type { JSX, SVGAttributes } from 'preact';
import { keepEnd, keepStart } from '../../../components/shorten.ts';
import type { Document, Span } from '../../../instructions/queries/answers.ts';
import { plural } from '../../../common/units.ts';
import { handleKey } from '../../shared/shortcuts.ts';
import { addressOfFile, useDebugger } from '../state.ts';
import { follow } from '../parts/links.tsx';
import { effectOf, excerptOf, splitPath, stateOf } from '../wording.ts';
import { LABEL } from './labels.ts';
import { CARD, type Box, type Wire } from './layout.ts';

const CHARACTERS = { name: 26, folder: 34, row: 28, fact: 22 };

export function FactShape({ box: { id, x, y, width, height } }: { box: Box }): JSX.Element {
  const label = useDebugger().graphIndex.facts.get(id)?.label ?? id;
  return (
    <g class="fact-box" transform={`translate(${x} ${y})`}>
      <title>{label}</title>
      <rect width={width} height={height} rx={height / 2} />
      <text x={width / 2} y={height / 2 + 4}>
        {keepStart(label, CHARACTERS.fact)}
      </text>
    </g>
  );
}

interface CardProps {
  box: Box;
  file: Document;
  selectedSpan?: string;
}

export function CardShape({ box, file, selectedSpan }: CardProps): JSX.Element {
  const state = useDebugger();
  const { x, y, width, height, rows, otherSpans } = box;
  const { folder, name } = splitPath(file.path);
  const { word, tone } = stateOf(file);
  const classes = ['file-box', `is-${tone}`, file.active && 'active', file.isDead && 'dead'];
  return (
    <g
      class={classes.filter(Boolean).join(' ')}
      transform={`translate(${x} ${y})`}
      aria-current={state.document === file || undefined}
      {...pressable(() => state.navigate(addressOfFile(file.path)))}
      onDblClick={() => follow(state, { file: file.path, mode: 'source' })}
    >
      <title>{`${file.path}, ${word}`}</title>
      <rect class="outline" width={width} height={height} rx="8" />
      <text x="10" y="14">
        {keepEnd(folder || './', CHARACTERS.folder)}
      </text>
      <text class="box-name" x="10" y="30">
        {keepStart(name, CHARACTERS.name)}
      </text>
      <text class="box-state" x="10" y="45">
        {file.rank === undefined ? word : `${file.rank} · ${word}`}
      </text>
      <text class="box-size" x={width - 10} y="45">
        {file.withheld ? 'withheld' : plural(rows.length + otherSpans, 'span')}
      </text>
      {rows.map((span, index) => (
        <g
          class={span.id === selectedSpan ? 'box-row selected' : 'box-row'}
          transform={`translate(0 ${CARD.head + index * CARD.row})`}
          onClick={(event) => {
            event.stopPropagation();
            state.navigate(addressOfFile(file.path, span.lineStart));
          }}
        >
          <title>{excerptOf(span)}</title>
          <rect x="1" width={width - 2} height={CARD.row - 1} />
          <path d={`M0 0h${width}`} />
          <text class="box-line" x="30" y="13">
            {span.lineStart}
          </text>
          <text x="36" y="13">
            {rowText(span)}
          </text>
        </g>
      ))}
      {rows.length > 0 && otherSpans > 0 && (
        <text class="box-rest" x="36" y={height - 7}>
          and {plural(otherSpans, 'other span')}
        </text>
      )}
    </g>
  );
}

export function WireShape({ wire }: { wire: Wire }): JSX.Element {
  const { graphIndex, navigate, edge: selected } = useDebugger();
  const { edge, path } = wire;
  const { relation, provenance } = edge;
  return (
    <g
      class={`wire ${provenance}${edge.matched ? ' matched' : ''}`}
      aria-current={edge === selected || undefined}
      {...pressable(() => navigate({ edge: edge.id }))}
    >
      <title>{`${graphIndex.originOf(edge)} ${relation} ${edge.toPath}, ${provenance}, ${effectOf(edge)}`}</title>
      <path class="wire-reach" d={path} />
      <path class="wire-line" d={path} marker-end="url(#wire-arrow)" />
      <WireLabel wire={wire} />
    </g>
  );
}

export function WireLabel({ wire: { edge, label } }: { wire: Wire }): JSX.Element {
  const { navigate, edge: selected } = useDebugger();
  return (
    <g
      class={`wire-label ${edge.provenance}${edge === selected ? ' selected' : ''}`}
      transform={`translate(${label.x} ${label.y})`}
      onClick={() => navigate({ edge: edge.id })}
    >
      <rect x={-LABEL.width / 2} y={-LABEL.height / 2} {...LABEL} rx="5" />
      <text y="-2">{edge.relation}</text>
      <text class="wire-provenance" y="9">
        {edge.provenance}
      </text>
    </g>
  );
}

function pressable(press: () => void): SVGAttributes<SVGGElement> {
  return {
    role: 'button',
    // SVG attributes are case-sensitive.
    tabindex: 0,
    onClick: press,
    onKeyDown: (event) => handleKey(event, { Enter: press, ' ': press }),
  };
}

/** A row has no room for markup, and a bare path says most at its end. */
function rowText(span: Span): string {
  const words = excerptOf(span).replace(/^([-*+]|#+) |\]\([^()]*\)|\*\*|[`[]/g, '');
  return (words.includes(' ') ? keepStart : keepEnd)(words, CHARACTERS.row);
}
