// Runs the real agents on random projects, against a mock model, and compares what they send with the debugger's answer.
// Usage: npm run compare-agents -- [AGENT...] [--trees 20] [--seed 1] [--keep FOLDER]. The agents must be on the PATH.
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compare } from './compare.ts';
import { lastRequest, versionOf } from './launch.ts';
import { randomTree, RUNNABLE_AGENTS, type RunnableAgent, writeTree } from './trees.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    trees: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    /** Keeps the trees and the requests. A later run then starts no agent for a tree that it has seen. */
    keep: { type: 'string' },
  },
});
const [trees, firstSeed] = [Number(values.trees), Number(values.seed)];
const agents = RUNNABLE_AGENTS.filter((agent) => positionals.length === 0 || positionals.includes(agent));
if (agents.length < positionals.length || !(trees > 0) || !Number.isInteger(trees + firstSeed)) {
  console.error(`Name any of ${RUNNABLE_AGENTS.join(', ')}, and give whole numbers to --trees and --seed.`);
  process.exit(2);
}

if (values.keep) mkdirSync(values.keep, { recursive: true });
const scratch = realpathSync(values.keep ?? mkdtempSync(join(tmpdir(), 'compare-agents-')));

async function agreesOnAll(agent: RunnableAgent): Promise<boolean> {
  const version = await versionOf(agent, scratch);
  let [agreed, files, uncertain] = [0, 0, 0];
  for (let seed = firstSeed; seed < firstSeed + trees; seed++) {
    const tree = randomTree(agent, seed);
    const folder = join(scratch, `${agent}-${seed}`);
    const digest = createHash('sha256').update(JSON.stringify(tree)).digest('hex').slice(0, 8);
    const saved = `${folder}-${version}-${digest}.json`;
    writeTree(tree, folder);
    if (!existsSync(saved)) writeFileSync(saved, await lastRequest(tree, folder));
    // An agent leaves files of its own in the home folder.
    writeTree(tree, folder);

    const result = compare(tree, folder, readFileSync(saved, 'utf8'));
    files += result.files;
    uncertain += result.uncertain;
    if (result.differences.length === 0) agreed++;
    else console.log([`Seed ${seed}: ${JSON.stringify(tree.context)}`, ...result.differences].join('\n  '));
  }
  console.log(
    `${agent} ${version}: ${agreed} of ${trees} trees agree; ${uncertain} of ${files} files are uncertain.`,
  );
  return agreed === trees;
}

for (const agent of agents) {
  try {
    if (!(await agreesOnAll(agent))) process.exitCode ||= 1;
  } catch (error) {
    console.error(`Cannot run ${agent}: ${(error as Error).message}`);
    process.exitCode = 2;
  }
}
if (!values.keep) rmSync(scratch, { recursive: true });
