/*
 * The lock is a directory, as in Context CLI, which leaves it empty. We put one entry in it, and hold the
 * lock only if that entry is then alone. A stale entry is removed by its unique name and the directory only
 * while empty, so writers that all meet one stale lock cannot take it from each other.
 */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** In milliseconds. An owner that seems dead gets a moment, since it may live in another container. */
const STALE_AFTER = { deadOwner: 500, noOwner: 2000, liveOwner: 5000 };
const LONGEST_WAIT = 15_000;
const LONGEST_PAUSE = 4;
const sleeper = new Int32Array(new SharedArrayBuffer(4));

export class Lock {
  readonly #entry: string;

  constructor(private readonly path: string) {
    this.#entry = join(path, `${process.pid}-${randomUUID()}`);
  }

  acquire(): void {
    const deadline = performance.now() + LONGEST_WAIT;
    while (!this.#tryAcquire()) {
      if (performance.now() > deadline) throw new Error('other writers kept the trace locked');
      Atomics.wait(sleeper, 0, 0, Math.random() * LONGEST_PAUSE);
    }
  }

  /** False once another writer has taken over, because this process was suspended for too long. */
  isHeld(): boolean {
    return existsSync(this.#entry);
  }

  release(): void {
    if (!this.isHeld()) return;
    rmSync(this.#entry, { force: true });
    succeeds(() => rmdirSync(this.path), 'ENOTEMPTY', 'EEXIST', 'ENOENT');
  }

  #tryAcquire(): boolean {
    let isAlone = false;
    // The directory can vanish between any two calls here.
    const isFree = succeeds(() => mkdirSync(this.path), 'EEXIST');
    succeeds(() => {
      if (!isFree && !this.#clearIfStale()) return;
      writeFileSync(this.#entry, '');
      isAlone = readdirSync(this.path).length === 1;
    }, 'ENOENT');
    if (!isAlone) this.release();
    return isAlone;
  }

  #clearIfStale(): boolean {
    const owners = readdirSync(this.path);
    // Read after the entries, so that the age is never that of an earlier lock.
    const age = Math.abs(Date.now() - statSync(this.path).mtimeMs);
    if (age < patienceWith(owners)) return false;
    for (const owner of owners) rmSync(join(this.path, owner), { recursive: true, force: true });
    return true;
  }
}

function patienceWith(owners: readonly string[]): number {
  if (owners.length === 0) return STALE_AFTER.noOwner;
  return owners.some(isAlive) ? STALE_AFTER.liveOwner : STALE_AFTER.deadOwner;
}

function isAlive(owner: string): boolean {
  const pid = /^[1-9]\d{0,8}(?=-)/.exec(owner)?.[0];
  if (pid === undefined) return true;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

function succeeds(call: () => void, ...expectedCodes: string[]): boolean {
  try {
    call();
    return true;
  } catch (error) {
    if (expectedCodes.includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}
