import type { JSX } from 'preact';

/** For the `marker-end` of a path. Its size does not grow with the path's stroke. */
export function Arrowhead({ size, ...marker }: { id: string; class?: string; size: number }): JSX.Element {
  return (
    <marker
      {...marker}
      viewBox="0 0 8 8"
      refX="7"
      refY="4"
      markerWidth={size}
      markerHeight={size}
      markerUnits="userSpaceOnUse"
      orient="auto"
    >
      <path d="M0 .5 8 4 0 7.5z" />
    </marker>
  );
}
