import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { systemReason } from '../../input/system-error.ts';
import { createWorkspaceRecorder } from '../../record/workspace/recorder.ts';
import { dieBy, passSignals } from './signals.ts';

const NOT_FOUND = 127;
const NOT_EXECUTABLE = 126;

class CommandFailure extends Error {
  constructor(
    message: string,
    readonly ending: number | NodeJS.Signals,
  ) {
    super(message);
  }
}

/** Runs the command as one invocation, and ends this process as the command ended. */
export async function runRecorded(command: string[], tell: (line: string) => void): Promise<void> {
  let problem: unknown;
  const recorder = createWorkspaceRecorder({ onError: (error) => (problem ??= error) });
  if (!recorder.enabled)
    tell(
      'Tracing is off, so this command is not recorded; turn it on with "render-trace-report debug enable".',
    );

  let child: ChildProcess | undefined;
  let ending: CommandFailure['ending'] = 0;
  const stopPassing = passSignals((signal) => child?.kill(signal));
  try {
    await recorder.invocation(command, async () => {
      const [program = '', ...args] = command;
      let code: number, signal: NodeJS.Signals | null;
      try {
        child = spawn(program, args, { stdio: 'inherit', env: recorder.childEnv() });
        await once(child, 'spawn');
        // A signal that may not be sent to the child is no reason to stop waiting for it.
        child.on('error', () => {});
        [code, signal] = await new Promise<[number, NodeJS.Signals | null]>((resolve) =>
          child!.on('exit', (...end) => resolve([end[0] ?? 0, end[1]])),
        );
      } catch (error) {
        const failure = launchFailure(program, error);
        tell(failure.message);
        throw failure;
      }
      if (signal) throw new CommandFailure(`Killed by ${signal}.`, signal);
      if (code !== 0) throw new CommandFailure(`Exited with code ${code}.`, code);
    });
  } catch (error) {
    if (!(error instanceof CommandFailure)) throw error;
    ending = error.ending;
  } finally {
    stopPassing();
  }

  if (problem) tell(`Warning: the trace could not be written in full: ${reasonOf(problem)}.`);
  if (typeof ending === 'number') process.exitCode = ending;
  else dieBy(ending);
}

function launchFailure(program: string, error: unknown): CommandFailure {
  return program === '' || (error as NodeJS.ErrnoException).code === 'ENOENT'
    ? new CommandFailure(`Cannot run "${program}": command not found.`, NOT_FOUND)
    : new CommandFailure(`Cannot run "${program}": ${reasonOf(error)}.`, NOT_EXECUTABLE);
}

function reasonOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return errno === undefined ? message : systemReason(error);
}
