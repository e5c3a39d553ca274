import type { ComponentChildren, JSX } from 'preact';

/** A fact with no value is left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }): JSX.Element {
  const given = Object.entries(of).filter(([, value]) => value);
  return (
    <dl class="facts-table">
      {given.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
