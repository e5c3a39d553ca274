import { createQueries } from '../../instructions/queries/index.ts';
import type { ReportData } from '../../model/report.ts';
import type { Instructions } from '../../model/snapshot.ts';
import type { Address } from '../address.ts';
import { leadingSession } from '../debugger/state.ts';
import { holdsLine } from '../debugger/lines.ts';
import { replayOf } from '../frames.ts';
import type { ReportStore } from '../report-store.ts';
import type { RunModel } from '../run-model.ts';
import { filterRuns } from '../runs/filter.ts';
import { SearchIndex } from '../search/search-index.ts';
import { Selection } from '../selection.ts';

/** The change of address under which `after` shows the reader what `before` did. */
export function keepPlace(address: Address, before: ReportStore, after: ReportStore): Address {
  return {
    ...(address.follow === undefined && keepTrace(address, before, after)),
    ...keepContext(address, before.report, after.report),
    ...keepLine(address, before.report.instructions, after.report.instructions),
  };
}

/** The reader has chosen nothing yet, and is not reading further down. */
export function isUntouched({ view, follow, ...chosen }: Address): boolean {
  const isInUse = scrollY > 0 || document.activeElement?.closest('main');
  return !isInUse && Object.values(chosen).every((value) => value === undefined);
}

function keepTrace(address: Address, before: ReportStore, after: ReportStore): Address {
  const { runs, instructions } = before.report;
  if (runs.length === 0) return instructions && after.report.runs.length > 0 ? { tab: 'instructions' } : {};
  const query = address.run === undefined && address.q?.trim();
  const filtered = filterRuns(runs, address);
  const listed = query ? [...new SearchIndex(before).find(query, filtered).keys()] : filtered;
  const selection = new Selection(before, listed, address, () => {});
  const run = after.runById(selection.model.run.id);
  if (!run) return {};
  // A position that follows from the step alone goes on doing so, and shows the step's end when that comes.
  const hasOwnPosition =
    address.at !== undefined || (selection.step < 0 && replayOf(selection.model).isGraph);
  const frame = hasOwnPosition ? sameFrame(selection.frame, selection.model, after.modelOf(run)) : undefined;
  const at = frame === undefined ? undefined : String(frame + 1);
  // Naming the step would pause a replay.
  return selection.isReplaying && at ? { run: run.id, at } : { ...selection.address, at };
}

/** Transitions are only ever added, but a step can start or end between two that are known. */
function sameFrame(frame: number, before: RunModel, after: RunModel): number | undefined {
  const step = replayOf(before).frames[frame]?.step;
  if (step === undefined) return undefined;
  const index = after.tree.indexOf(before.steps[step]?.id);
  if (replayOf(before).isGraph || index < 0) return frame;
  return replayOf(before).phaseOf(step, frame) === 'ended'
    ? replayOf(after).frameOf(index)
    : replayOf(after).startOf(index);
}

function keepContext(address: Address, before: ReportData, after: ReportData): Address {
  const isDebugging = address.tab === 'instructions' || before.runs.length === 0;
  if (!before.instructions || !isDebugging || address.session !== undefined) return {};
  const { agent, workdir } = before.instructions.context;
  const session = leadingSession(before.runs)?.id;
  if (session === leadingSession(after.runs)?.id && agent === after.instructions?.context.agent) return {};
  return { session: session ?? '', agent: address.agent ?? agent, workdir: address.workdir ?? workdir };
}

/** The selected line moves with its span when text above it is added or removed. */
function keepLine({ file, line }: Address, before?: Instructions, after?: Instructions): Address {
  if (file === undefined || line === undefined || !before || !after || before === after) return {};
  const [was, is] = [before, after].map(
    ({ snapshot, context }) => createQueries(snapshot).source(context, file)?.spans,
  );
  const span = was?.find((each) => holdsLine(each, Number(line)));
  const moved = span && is?.find(({ id }) => id === span.id);
  return moved ? { line: String(Number(line) + moved.lineStart - span.lineStart) } : {};
}
