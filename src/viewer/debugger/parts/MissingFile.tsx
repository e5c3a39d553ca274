import type { JSX } from 'preact';

export function MissingFile({ path }: { path: string }): JSX.Element {
  return (
    <p class="notice missing-file" role="status">
      <code>{path}</code> is gone, or is not one of this project's instruction files.
    </p>
  );
}
