import type { JSX, SVGAttributes } from 'preact';
import { keepEnd, keepStart } from '../../../components/shorten.ts';
import type { Document, Span } from '../../../instructions/queries/answers.ts';
import { formatCount, plural } from '../../../common/units.ts';
import { handleKey } from '../../shared/shortcuts.ts';
import { addressOfFile, useDebugger, type DebuggerState } from '../state.ts';
import { follow } from '../parts/links.tsx';
import { effectOf, excerptOf, splitPath, stateOf } from '../wording.ts';
import type { Group } from './groups.ts';
import { LABEL } from './labels.ts';
import { CARD, type Box, type Wire } from './layout.ts';
import type { DrawnEdge } from './subgraph.ts';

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
  const select = (line?: number): void => {
    state.navigate(addressOfFile(file.path, line));
    onSecondClick(() => follow(state, { mode: 'source' }));
  };
  const classes = ['file-box', `is-${tone}`, file.active && 'active', file.isDead && 'dead'];
  return (
    <g
      class={classes.filter(Boolean).join(' ')}
      transform={`translate(${x} ${y})`}
      aria-current={state.document === file || undefined}
      {...pressable(() => select())}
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
            select(span.lineStart);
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

export function GroupShape({ box: { x, y, width, height }, group }: { box: Box; group: Group }): JSX.Element {
  const state = useDebugger();
  const files = group.paths.map((path) => state.graphIndex.documents.get(path)!);
  const sent = files.filter(({ active }) => active).length;
  const dead = files.filter(({ isDead }) => isDead).length;
  const size = plural(files.length, group.page > 0 ? 'more file' : 'file');
  const counts = [sent > 0 && `${formatCount(sent)} sent`, dead > 0 && `${formatCount(dead)} dead`].filter(
    Boolean,
  );
  return (
    <g
      class={`group-box is-${dead > 0 ? 'failed' : sent > 0 ? 'ok' : 'skipped'}`}
      transform={`translate(${x} ${y})`}
      {...pressable(() => openGroup(state, group.id))}
    >
      <title>{`Open ${group.folder}/, ${size}`}</title>
      <rect x="4" y="4" width={width} height={height} rx="8" />
      <rect class="outline" width={width} height={height} rx="8" />
      <text x="10" y="14">
        {keepEnd(`${group.folder}/`, CHARACTERS.folder)}
      </text>
      <text class="box-name" x="10" y="30">
        {size}
      </text>
      <text class="box-state" x="10" y="45">
        {counts.join(', ') || 'none sent'}
      </text>
      <text class="box-size" x={width - 10} y="45">
        Open ›
      </text>
    </g>
  );
}

export function WireShape({ wire }: { wire: Wire }): JSX.Element {
  const state = useDebugger();
  const { graphIndex, edge: selected } = state;
  const { edge, path } = wire;
  const { relation, provenance, bundle } = edge;
  const ends = bundle
    ? `${plural(bundle.count, 'edge')} of a folder: ${relation}`
    : `${graphIndex.originOf(edge)} ${relation} ${edge.toPath}`;
  return (
    <g
      class={`wire ${provenance}${edge.matched ? ' matched' : ''}`}
      aria-current={edge === selected || undefined}
      {...pressable(() => chooseEdge(state, edge))}
    >
      <title>{`${ends}, ${provenance}, ${effectOf(edge)}`}</title>
      <path class="wire-reach" d={path} />
      <path class="wire-line" d={path} marker-end="url(#wire-arrow)" />
      <WireLabel wire={wire} />
    </g>
  );
}

export function WireLabel({ wire: { edge, label } }: { wire: Wire }): JSX.Element {
  const state = useDebugger();
  const selected = state.edge;
  return (
    <g
      class={`wire-label ${edge.provenance}${edge === selected ? ' selected' : ''}`}
      transform={`translate(${label.x} ${label.y})`}
      onClick={() => chooseEdge(state, edge)}
    >
      <rect x={-LABEL.width / 2} y={-LABEL.height / 2} {...LABEL} rx="5" />
      <text y="-2">{edge.relation}</text>
      <text class="wire-provenance" y="9">
        {edge.bundle && edge.bundle.count > 1 ? `×${formatCount(edge.bundle.count)}` : edge.provenance}
      </text>
    </g>
  );
}

function chooseEdge(state: DebuggerState, { id, bundle }: DrawnEdge): void {
  if (bundle) openGroup(state, bundle.group);
  else state.navigate({ edge: id });
}

function openGroup({ address, navigate }: DebuggerState, id: string): void {
  navigate({ open: address.open ? `${address.open}\n${id}` : id });
  onSecondClick(() => {});
}

/** The first click of a double click draws the graph anew, so the second lands on whatever is there then. */
function onSecondClick(action: () => void): void {
  const take = (event: MouseEvent): void => {
    if (event.detail !== 2) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener('click', take, { capture: true, once: true });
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
