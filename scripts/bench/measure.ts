import { spawnSync } from 'node:child_process';

const REPORT_PEAK_MEMORY = `data:text/javascript,import{writeSync}from"node:fs";process.on("exit",()=>writeSync(3,String(process.resourceUsage().maxRSS)))`;
const ROUNDS = { short: 5, long: 3 };
const LONG_ROUND_SECONDS = 2;

export const FLOOR = 'scripts/bench/floor.mjs';

export interface Measurement {
  seconds: number;
  megabytes: number;
}

/** Runs the Node commands in turn, so that all meet the same load. Gives each one's median time and highest memory. */
export function measureSideBySide(...commands: string[][]): Measurement[] {
  const rounds = [commands.map(measureOnce)];
  const isLong = rounds[0]!.reduce((total, { seconds }) => total + seconds, 0) > LONG_ROUND_SECONDS;
  while (rounds.length < (isLong ? ROUNDS.long : ROUNDS.short)) rounds.push(commands.map(measureOnce));
  return commands.map((_, index) => ({
    seconds: median(rounds.map((round) => round[index]!.seconds)),
    megabytes: Math.max(...rounds.map((round) => round[index]!.megabytes)),
  }));
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

export function measureOnce(args: string[]): Measurement {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--import', REPORT_PEAK_MEMORY, ...args], {
    // Reading extra certificates adds the same time to every start of Node, which flatters a ratio.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${output[2]}`);
  return { seconds: (performance.now() - start) / 1000, megabytes: (Number(output[3]) * 1024) / 1e6 };
}
