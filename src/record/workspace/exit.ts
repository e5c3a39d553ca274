const pending = new Set<(code: number) => void>();

function flush(code: number): void {
  for (const onExit of [...pending].reverse()) onExit(code);
}

/** Calls back if the process exits before the returned function is called. All callers share one listener. */
export function watchExit(onExit: (code: number) => void): () => void {
  if (pending.size === 0) process.on('exit', flush);
  pending.add(onExit);
  return () => {
    pending.delete(onExit);
    if (pending.size === 0) process.off('exit', flush);
  };
}
