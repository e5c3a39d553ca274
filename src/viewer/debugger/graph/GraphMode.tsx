import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { sum } from '../../../common/collections.ts';
import { formatCount, plural } from '../../../common/units.ts';
import { Arrowhead } from '../../shared/Arrowhead.tsx';
import { IconButton } from '../../shared/IconButton.tsx';
import { addressOfFile, useDebugger } from '../state.ts';
import { holdsLine } from '../lines.ts';
import { NavigateButton } from '../parts/links.tsx';
import { ProvenanceMark } from '../parts/labels.tsx';
import { useFreeCamera } from './free-camera.ts';
import { wiresToLabel } from './labels.ts';
import { layOut } from './layout.ts';
import { chooseSubgraph } from './subgraph.ts';
import { CardShape, FactShape, GroupShape, WireLabel, WireShape } from './shapes.tsx';

const ZOOM_STEP = 1.3;

export function GraphMode(): JSX.Element {
  const { graphIndex, context, run, document, line, isActiveOnly, address, navigate } = useDebugger();
  const showsMentions = address.mentions === 'shown';
  const focus = document?.path;
  const selectedSpan = graphIndex.spansOf(focus ?? '').find((span) => holdsLine(span, line))?.id;
  const subgraph = useMemo(
    () =>
      chooseSubgraph(graphIndex, {
        focus,
        isActiveOnly,
        showsMentions,
        opened: new Set(address.open?.split('\n')),
      }),
    [graphIndex, focus, isActiveOnly, showsMentions, address.open],
  );
  const drawing = useMemo(() => layOut(graphIndex, subgraph, selectedSpan), [subgraph, selectedSpan]);
  const labelled = useMemo(() => wiresToLabel(drawing.wires), [drawing]);
  const grouped = sum(subgraph.groups.map(({ paths }) => paths.length));
  const drawn = subgraph.paths.length + grouped;
  // After a group opens, the first box that it gave.
  const known = useRef({ open: address.open, ids: new Set<string>() });
  const fresh =
    known.current.open === address.open
      ? undefined
      : drawing.boxes.find(({ id }) => !known.current.ids.has(id));
  known.current = { open: address.open, ids: new Set(drawing.boxes.map(({ id }) => id)) };
  const anchor = fresh ?? drawing.boxes.find((box) => box.id === (focus ?? subgraph.paths[0]));
  const svg = useRef<SVGSVGElement>(null);
  const question = JSON.stringify([
    context,
    run?.id,
    focus,
    selectedSpan,
    isActiveOnly,
    showsMentions,
    address.open,
  ]);
  const camera = useFreeCamera(
    svg,
    drawing,
    {
      x: anchor ? anchor.x + anchor.width / 2 : 0,
      y: anchor ? anchor.y + anchor.height / 2 : 0,
    },
    question,
  );

  return (
    <>
      <div class="mode-strip graph-head">
        <small role="status">
          {formatCount(drawn)} of {plural(graphIndex.documents.size, 'file')}
          {subgraph.isFocused
            ? ', around the selection'
            : drawn < graphIndex.documents.size && '; the list has the rest'}
          {grouped > 0 && `. ${formatCount(grouped)} are in ${plural(subgraph.groups.length, 'group')}`}
          {subgraph.hiddenEdges > 0 && `. ${plural(subgraph.hiddenEdges, 'edge')} did not fit`}
        </small>
        {address.open && <NavigateButton to={{ open: undefined }}>Close groups</NavigateButton>}
        {subgraph.isFocused ? (
          <NavigateButton to={addressOfFile(undefined)}>Whole graph</NavigateButton>
        ) : (
          <label class="toggle">
            <input
              type="checkbox"
              checked={showsMentions}
              onChange={() => navigate({ mentions: showsMentions ? undefined : 'shown' })}
            />
            Paths mentioned in prose
          </label>
        )}
        <span class="zoom-buttons">
          <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
          <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
          <IconButton icon="fit" label="Fit the graph" onClick={camera.fit} />
        </span>
      </div>
      <div class="canvas pannable">
        <svg
          ref={svg}
          role="group"
          aria-label="Graph of the instruction files"
          onWheel={camera.onWheel}
          onFocusIn={camera.onFocusIn}
        >
          <Arrowhead id="wire-arrow" size={7} />
          <g class="drawing">
            {[...drawing.wires]
              .sort((a, b) => Number(a.edge.matched) - Number(b.edge.matched))
              .map((wire) => (
                <WireShape key={wire.edge.id} wire={wire} />
              ))}
            {/* A layer of their own, so that no line runs through the words. */}
            <g aria-hidden="true">
              {labelled.map((wire) => (
                <WireLabel key={wire.edge.id} wire={wire} />
              ))}
            </g>
            {drawing.shelfTop !== undefined && (
              <text class="shelf-title" y={drawing.shelfTop - 12}>
                Other files: choose one to see what leads to it
              </text>
            )}
            {drawing.boxes.map((box) =>
              box.file ? (
                <CardShape key={box.id} box={box} file={box.file} selectedSpan={selectedSpan} />
              ) : box.group ? (
                <GroupShape key={box.id} box={box} group={box.group} />
              ) : (
                <FactShape key={box.id} box={box} />
              ),
            )}
          </g>
        </svg>
      </div>
      <p class="mode-strip graph-legend">
        <ProvenanceMark of="observed" /> <ProvenanceMark of="declared" /> <ProvenanceMark of="inferred" />{' '}
        <small>Bold edges are in effect; thin ones load nothing here. Click one for its rule.</small>
      </p>
    </>
  );
}
