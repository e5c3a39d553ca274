import type { JSX } from 'preact';
import type { Run } from '../../model/report.ts';
import { tellStory } from '../../report/story/index.ts';
import { hasStory } from '../../report/story/moments.ts';
import { Strip } from './Strip.tsx';

/** For the plain page. */
export function RunStrip({ run }: { run: Run }): JSX.Element | null {
  if (!hasStory(run)) return null;
  return (
    <section class="plain" aria-labelledby="glance">
      <h2 id="glance">The run at a glance</h2>
      <div class="card glance">
        <Strip story={tellStory(run)} />
      </div>
    </section>
  );
}
