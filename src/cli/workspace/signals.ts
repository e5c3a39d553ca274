import { spawn, type ChildProcess } from 'node:child_process';
import { constants } from 'node:os';

const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR1', 'SIGUSR2', 'SIGALRM'] as const;

/**
 * Passes on the signals that were sent to this process alone, until the returned function is called.
 * The child shares our process group so that it keeps the terminal, and so has had any signal that went to
 * the group, such as Ctrl+C. Node does not say where a signal went, but an idle `cat` in the group dies of those.
 */
export function passSignals(send: (signal: NodeJS.Signals) => void): () => void {
  let witness = startWitness();
  // Signals can reach us in another order than they were sent, so what a witness died of waits for its turn.
  const sentToGroup = new Set<NodeJS.Signals | null>();
  let handled = Promise.resolve();
  const onSignal = (signal: NodeJS.Signals): void => {
    const asked = witness;
    witness = startWitness();
    const diedOf = asked();
    handled = handled.then(async () => {
      sentToGroup.add(await diedOf);
      if (!sentToGroup.delete(signal)) send(signal);
    });
  };
  for (const signal of PASSED_ON) process.on(signal, onSignal);
  return () => {
    for (const signal of PASSED_ON) process.off(signal, onSignal);
    void witness();
  };
}

/** The returned function ends the witness, and gives the signal that killed it before, if one did. */
function startWitness(): () => Promise<NodeJS.Signals | null> {
  const witness: ChildProcess = spawn('/bin/sh', ['-c', 'ulimit -c 0; PATH=/bin:/usr/bin:$PATH; exec cat'], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const ended = new Promise<NodeJS.Signals | null>((resolve) => {
    witness.on('exit', (_, signal) => resolve(signal)).on('error', () => resolve(null));
  });
  return () => {
    witness.stdin?.destroy();
    return ended;
  };
}

/** A shell stops its script or loop only when the command really died of the signal. */
export function dieBy(signal: NodeJS.Signals): void {
  process.exitCode = 128 + constants.signals[signal];
  // Node ignores SIGPIPE and debugs on SIGUSR1. Removing a listener brings back the system's default.
  if (signal !== 'SIGKILL') process.on(signal, () => {}).removeAllListeners(signal);
  process.kill(process.pid, signal);
}
