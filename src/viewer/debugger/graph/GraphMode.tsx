import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { formatCount, plural } from '../../../common/units.ts';
import { Arrowhead } from '../../shared/Arrowhead.tsx';
import { IconButton } from '../../shared/IconButton.tsx';
import { placeAt, useInquiry } from '../inquiry.ts';
import { holdsLine } from '../lines.ts';
import { Go } from '../parts/Go.tsx';
import { ProvenanceMark } from '../parts/labels.tsx';
import { useFreeCamera } from './free-camera.ts';
import { wiresToLabel } from './labels.ts';
import { layOut } from './layout.ts';
import { chooseScene } from './scene.ts';
import { CardShape, FactShape, WireLabel, WireShape } from './shapes.tsx';

const ZOOM_STEP = 1.3;

export function GraphMode(): JSX.Element {
  const { catalogue, context, run, document, line, isActiveOnly, address, navigate } = useInquiry();
  const showsMentions = address.mentions === 'shown';
  const focus = document?.path;
  const selectedSpan = catalogue.spansOf(focus ?? '').find((span) => holdsLine(span, line))?.id;
  const scene = useMemo(
    () => chooseScene(catalogue, { focus, isActiveOnly, showsMentions }),
    [catalogue, focus, isActiveOnly, showsMentions],
  );
  const drawing = useMemo(() => layOut(catalogue, scene, selectedSpan), [scene, selectedSpan]);
  const labelled = useMemo(() => wiresToLabel(drawing.wires), [drawing]);
  const anchor = drawing.boxes.find((box) => box.id === (focus ?? scene.paths[0]));
  const svg = useRef<SVGSVGElement>(null);
  const question = JSON.stringify([context, run?.id, focus, selectedSpan, isActiveOnly, showsMentions]);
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
          {formatCount(scene.paths.length)} of {plural(catalogue.documents.size, 'file')}
          {scene.isFocused
            ? ', around the selection'
            : scene.paths.length < catalogue.documents.size && '; the list has the rest'}
          {scene.hiddenEdges > 0 && `. ${plural(scene.hiddenEdges, 'edge')} did not fit`}
        </small>
        {scene.isFocused ? (
          <Go to={placeAt(undefined)}>Whole graph</Go>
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
              ) : (
                <FactShape key={box.id} box={box} />
              ),
            )}
          </g>
        </svg>
      </div>
      <p class="mode-strip legend">
        <ProvenanceMark of="observed" /> <ProvenanceMark of="declared" /> <ProvenanceMark of="inferred" />{' '}
        <small>Bold edges are in effect; thin ones load nothing here. Click one for its rule.</small>
      </p>
    </>
  );
}
