/* One run can span files: a trajectory names the file that it continues in, and those of its subagents. */
import { posix } from 'node:path';
import type { Conversations } from '../../conversation/index.ts';
import { unpackedName } from '../../input/paths.ts';
import type { Remark } from '../../input/source-log.ts';
import { compareText } from '../../report/order.ts';
import { folderOf } from './files.ts';
import { linksIn, TrajectoryReader, type Filed, type Link } from './steps.ts';
import type { Trials } from './trials.ts';

const OF_ONE_STEP = /(?:^|\/)steps\/[^/]+\/agent\/trajectory\.json$/;
const MAIN = /(?:^|\/)agent\/trajectory\.json$/i;

export class Trajectories {
  /** Files that another one may yet name. */
  #waiting: Filed[] = [];
  readonly #links = new Map<Link, string[]>();

  constructor(
    private readonly conversations: Conversations,
    private readonly trials: Trials,
  ) {}

  add(file: Filed): void {
    if (MAIN.test(pathOf(file)) && !OF_ONE_STEP.test(pathOf(file))) this.#readRoot(file);
    else this.#waiting.push(file);
  }

  readWaiting(): void {
    const files = this.#waiting.splice(0).sort(oldestFirst);
    const unread = new Set(files);
    const byPath = new Map(files.map((file) => [pathOf(file), file]));
    const named = new Set(files.flatMap((file) => linksIn(file.record).flatMap((to) => placesOf(to, file))));
    const follow = (links: Iterable<[Link, string[]]>): void => {
      for (const [link, places] of links) {
        const file = places.map((place) => byPath.get(place)).find((each) => each && unread.has(each));
        if (!file) continue;
        unread.delete(file);
        this.#links.delete(link);
        follow(this.#keep(link.read(file), file));
      }
    };
    follow([...this.#links]);
    // After the roots, only files are left that name each other.
    for (const file of [...files.filter((each) => !named.has(pathOf(each))), ...files])
      if (unread.delete(file)) follow(this.#readRoot(file));
  }

  missing(): Remark[] {
    return Array.from(this.#links.keys(), ({ missing }) => missing);
  }

  #readRoot(file: Filed): [Link, string[]][] {
    const path = pathOf(file);
    const trial = MAIN.test(path) ? this.trials.of(file.log) : this.trials.above(file.log);
    const reader =
      trial?.reader ?? new TrajectoryReader(this.conversations, file, { isWhole: !OF_ONE_STEP.test(path) });
    if (trial) trial.reader = reader;
    return this.#keep(reader.read(file), file);
  }

  #keep(links: Link[], file: Filed): [Link, string[]][] {
    const placed = links.map((link): [Link, string[]] => [link, placesOf(link.path, file)]);
    for (const [link, places] of placed) this.#links.set(link, places);
    return placed;
  }
}

function pathOf({ log }: Filed): string {
  return unpackedName(log.path);
}

/** A set of files may have been moved, or given a common prefix, since they named each other. */
function placesOf(name: string, from: Filed): string[] {
  const folder = folderOf(pathOf(from));
  const prefix = posix.basename(pathOf(from)).split('trajectory')[0]!;
  return [name, prefix + posix.basename(name), posix.basename(name)].map((each) => posix.join(folder, each));
}

function oldestFirst(a: Filed, b: Filed): number {
  const startOf = ({ record }: Filed): string => record.steps[0]?.timestamp ?? '';
  return compareText(startOf(a), startOf(b)) || compareText(a.log.path, b.log.path);
}
