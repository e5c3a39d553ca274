import { createHash, type Hash } from 'node:crypto';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { ProcessResult } from './types.ts';

const STREAMS = ['stdout', 'stderr'] as const;

/** Adds up what an action says of its process, keeping none of the output. */
export class Receipt {
  #exitCode?: number;
  #signal?: string;
  #timedOut = false;
  #wasLaunched = true;
  error?: unknown;
  readonly #streams = new Map<string, { bytes: number; hash: Hash }>();

  add(result: ProcessResult): void {
    const exitCode = result.exitCode ?? result.status;
    if (Number.isInteger(exitCode)) this.#exitCode = Number(exitCode);
    if (typeof result.signal === 'string' && /^SIG[A-Z\d]+$/.test(result.signal))
      this.#signal = result.signal;
    if (result.timedOut === true) this.#timedOut = true;
    if (result.error) this.#addError(result.error);
    for (const name of STREAMS) {
      const chunk = result[name];
      if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) continue;
      const stream = this.#streams.get(name) ?? { bytes: 0, hash: createHash('sha256') };
      stream.bytes += Buffer.byteLength(chunk);
      stream.hash.update(chunk);
      this.#streams.set(name, stream);
    }
  }

  /** What `execFile` and its kin throw is also their result. */
  addThrown(error: unknown): void {
    this.error = error ?? String(error);
    if (!isProcessError(error)) return this.#addError(this.error);
    const streams = this.#streams.size === 0 ? { stdout: error.stdout, stderr: error.stderr } : {};
    const { signal, timedOut } = error;
    const exitCode = error.exitCode ?? error.status ?? error.code;
    this.add({ ...streams, exitCode, signal, timedOut, error } as ProcessResult);
  }

  toData(durationMs: number): JsonObject {
    if (!this.#wasLaunched) return { outcome: 'launch-error' };
    const hasFailed = this.error !== undefined || this.#exitCode || this.#signal || this.#timedOut;
    const receipt: JsonObject = {
      exitCode: this.#exitCode ?? null,
      signal: this.#signal ?? null,
      durationMs,
      timedOut: this.#timedOut,
    };
    for (const [name, { bytes, hash }] of this.#streams)
      receipt[name] = { bytes, sha256: hash.copy().digest('hex') };
    return { outcome: hasFailed ? 'failure' : 'success', receipt };
  }

  #addError(error: unknown): void {
    this.error = error;
    if (!isObject(error) || typeof error.syscall !== 'string' || !error.syscall.startsWith('spawn')) return;
    if (error.code === 'ETIMEDOUT') this.#timedOut = true;
    else if (this.#exitCode === undefined && !this.#signal) this.#wasLaunched = false;
  }
}

export function isProcessError(error: unknown): error is JsonObject {
  return isObject(error) && ('stderr' in error || 'cmd' in error);
}
