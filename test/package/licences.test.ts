import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/files.ts';

// One each from the command, the viewer, the larger viewer and Astro's own bundle.
test.each(['commander', 'd3-zoom', '@shikijs/core', 'html-escaper'])(
  'the package has the licence of %s',
  (name) => {
    const notices = readFileSync(join(ROOT, 'dist/THIRD-PARTY-LICENSES.txt'), 'utf8').split(/^-{80}\n/m);
    expect(notices.find((notice) => notice.startsWith(`${name} `))).toContain('Copyright');
  },
);
