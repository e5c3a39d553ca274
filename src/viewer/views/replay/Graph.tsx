import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { keepStart } from '../../../components/shorten.ts';
import { countLeading } from '../../../common/collections.ts';
import { formatCount } from '../../../common/units.ts';
import type { Selection } from '../../selection.ts';
import { Arrowhead } from '../../shared/Arrowhead.tsx';
import { IconButton } from '../../shared/IconButton.tsx';
import { useFollowingCamera } from './following-camera.ts';
import { layOut, NAME_CHARACTERS, stretchesOf, type GraphEdge, type GraphNode } from './graph-layout.ts';
import { Marker } from './Marker.tsx';
import { nameOf } from './position-name.ts';
import { isCutOffAt, stopsAt } from './stops.ts';

const CUT_OFF = { status: 'unfinished', state: 'unfinished' };

export function Graph({ selection }: { selection: Selection }): JSX.Element {
  const { frame, model } = selection;
  const { transitions } = model.run;
  const stretches = useMemo(() => stretchesOf(transitions), [transitions]);
  const stretch = countLeading(stretches.length, (index) => stretches[index]! <= frame) - 1;
  const [first, end] = [stretches[stretch]!, stretches[stretch + 1] ?? transitions.length];
  const layout = useMemo(() => layOut(transitions, first, end), [transitions, first, end]);

  const { to } = transitions[frame]!;
  const here = layout.nodes.find((node) => node.name === nameOf(to))!;
  const taken = layout.edges.find((edge) => includes(edge.frames, frame))!;
  const stop = isCutOffAt(model, frame) ? CUT_OFF : stopsAt(model, frame)[0];
  const svg = useRef<SVGSVGElement>(null);
  const camera = useFollowingCamera(svg, layout, here, frame);

  return (
    <div class={`graph pannable is-${stop?.status ?? 'running'}`}>
      <svg ref={svg} role="img" aria-label={`Graph of the positions visited, now at ${here.name}`}>
        {['visited', 'current', 'offered', 'ahead'].map((state) => (
          <Arrowhead id={`arrow-${state}`} class={`arrow ${state}`} size={8} />
        ))}
        <g transform={camera.transform}>
          {layout.start && <circle class="start" cx={layout.start.x} cy={layout.start.y} r="4" />}
          {layout.edges.map((edge) => (
            <Edge edge={edge} frame={frame} />
          ))}
          {layout.nodes.map((node) => (
            <Node
              node={node}
              frame={frame}
              note={node === here ? (stop ?? to).state : undefined}
              isOffered={transitions[frame]!.alternatives.some((route) => route.node === node.name)}
              onSeek={(next) => selection.seek(next)}
            />
          ))}
          <Marker path={taken.path} frame={frame} />
        </g>
      </svg>
      {stretches.length > 1 && (
        <small>
          Transitions {formatCount(first + 1)} to {formatCount(end)}
        </small>
      )}
      {camera.isMoved && <IconButton icon="fit" label="Reset the graph" onClick={camera.reset} />}
    </div>
  );
}

function Edge({ edge, frame }: { edge: GraphEdge; frame: number }): JSX.Element | null {
  const count = countUntil(edge.frames, frame);
  const state = includes(edge.frames, frame)
    ? 'current'
    : includes(edge.offeredAt, frame)
      ? 'offered'
      : count > 0
        ? 'visited'
        : 'ahead';
  if (state === 'ahead' && edge.frames.length === 0) return null;
  return (
    <g class={`edge ${state}`}>
      <path d={edge.path} marker-end={`url(#arrow-${state})`} />
      {count > 1 && (
        <text x={edge.label.x} y={edge.label.y + 4}>
          ×{formatCount(count)}
        </text>
      )}
    </g>
  );
}

interface NodeProps {
  node: GraphNode;
  frame: number;
  /** Given for the current position. */
  note?: string;
  isOffered: boolean;
  onSeek: (frame: number) => void;
}

function Node({ node, frame, note, isOffered, onSeek }: NodeProps): JSX.Element {
  const { name, frames, width, height } = node;
  const visits = countUntil(frames, frame);
  const state = note !== undefined ? 'current' : isOffered ? 'offered' : visits > 0 ? 'visited' : 'ahead';
  // Each click goes to the node's next visit.
  const next = frames[visits] ?? frames[0];
  return (
    <g
      class={`node ${state}`}
      transform={`translate(${node.x} ${node.y})`}
      onClick={() => next !== undefined && onSeek(next)}
    >
      <title>{name}</title>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx="9" />
      <text class="node-name" y="-3">
        {keepStart(name, NAME_CHARACTERS)}
      </text>
      <text class="node-note" y="13">
        {captionOf(node, visits, note, isOffered)}
      </text>
    </g>
  );
}

function captionOf(
  { frames }: GraphNode,
  visits: number,
  note: string | undefined,
  isOffered: boolean,
): string {
  if (note !== undefined) return visits > 1 ? `${note} · visit ${formatCount(visits)}` : note;
  if (isOffered) return 'not taken';
  if (visits > 0) return visits > 1 ? `visited ${formatCount(visits)} times` : 'visited';
  return frames.length > 0 ? 'not yet' : 'never taken';
}

function countUntil(frames: readonly number[], frame: number): number {
  return countLeading(frames.length, (index) => frames[index]! <= frame);
}

function includes(frames: readonly number[], frame: number): boolean {
  return frames[countUntil(frames, frame) - 1] === frame;
}
