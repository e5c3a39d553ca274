// Names the files of a log's loads, and compares their logged text with the files as they are now.
import { oncePerKey } from '../../common/collections.ts';
import type { AgentLog, ObservedLoad } from '../../model/session.ts';
import { folderOf } from '../paths.ts';
import { isMainKind } from '../resolution.ts';
import { compare } from './compare.ts';
import { splitJoinedText, type FolderCandidates } from './joined-text.ts';
import type { LoggedPaths } from './logged-paths.ts';
import type { Forecast } from '../session/forecast.ts';

/** The forecast's snapshot must still hold its raw text. */
export function observeLoads(log: AgentLog, forecast: Forecast, paths: LoggedPaths): ObservedLoad[] {
  const { layout, workdir } = forecast;
  const slotOf = (folder: string): FolderCandidates =>
    forecast.atStart.documents
      .filter(({ kind, path, foundAs = path }) => isMainKind(kind) && folderOf(foundAs) === folder)
      .map((predicted) => ({ predicted, file: forecast.fileAt(predicted.path)! }));
  // The same text comes again in each subagent and after each compaction.
  const split = oncePerKey((text: string) =>
    splitJoinedText(text, slotOf(layout.userFolder('codex')), layout.foldersDownTo(workdir).map(slotOf)),
  );
  const pathOf = oncePerKey((logged: string) => paths.inSnapshot(logged));
  const comparerFor = oncePerKey((path: string) =>
    oncePerKey((text: string | undefined) => compare(forecast.fileAt(path), text)),
  );

  return log.loads.flatMap((load): ObservedLoad[] => {
    const { stepId, when } = load;
    if ('joinedText' in load) {
      return split(load.joinedText).map((part) => ({
        stepId,
        when,
        ...part,
        ...(part.path && { matchedByContent: true }),
      }));
    }
    const path = pathOf(load.path);
    return [{ stepId, when, path, ...comparerFor(path)(load.text) }];
  });
}
