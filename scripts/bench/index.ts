import { availableParallelism, cpus } from 'node:os';
import { benchCi } from './ci.ts';
import { benchCommand } from './command.ts';
import { benchDiff } from './diff.ts';
import { benchInstructions } from './instructions.ts';
import { benchLive } from './live.ts';
import { benchRecord } from './record.ts';
import { benchSessions } from './sessions.ts';
import { printHeader } from './table.ts';
import { benchViewer } from './viewer.ts';

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
printHeader();
const SUITES = {
  command: benchCommand,
  ci: benchCi,
  sessions: benchSessions,
  diff: benchDiff,
  viewer: benchViewer,
  instructions: benchInstructions,
  live: benchLive,
  record: benchRecord,
};
const named = process.argv.slice(2);
for (const [name, suite] of Object.entries(SUITES))
  if (named.length === 0 || named.includes(name)) await suite();
