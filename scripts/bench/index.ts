import { availableParallelism, cpus } from 'node:os';
import { benchCi } from './ci.ts';
import { benchEvents } from './command.ts';
import { benchDiff } from './diff.ts';
import { benchInstructions } from './instructions.ts';
import { benchLive } from './live.ts';
import { benchRecord } from './record.ts';
import { benchBulkySession, benchLongSession, benchOpening, benchShortSession } from './sessions.ts';
import { benchSuite } from './suite.ts';
import { printHeader } from './table.ts';
import { benchTenfold } from './tenfold.ts';
import { benchTrajectories } from './trajectories.ts';
import { benchViewer } from './viewer.ts';

/** How long a report takes to write. `writing` names them all. */
const WRITING = {
  'long-session': benchLongSession,
  'short-session': benchShortSession,
  events: benchEvents,
  trajectories: benchTrajectories,
  gigabyte: benchBulkySession,
};
const SUITES = {
  ...WRITING,
  tenfold: benchTenfold,
  opening: benchOpening,
  ci: benchCi,
  suite: benchSuite,
  diff: benchDiff,
  viewer: benchViewer,
  instructions: benchInstructions,
  live: benchLive,
  record: benchRecord,
};

const named = process.argv.slice(2).flatMap((name) => (name === 'writing' ? Object.keys(WRITING) : name));
const unknown = named.find((name) => !(name in SUITES));
if (unknown) {
  console.error(`"${unknown}" is no benchmark. Name writing, ${Object.keys(SUITES).join(', ')}.`);
  process.exit(2);
}
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
printHeader();
for (const [name, suite] of Object.entries(SUITES))
  if (named.length === 0 || named.includes(name)) await suite();
