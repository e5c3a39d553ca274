// Gemini CLI, in a trusted folder: rules G1 to G11.
import { compareText } from '../../report/order.ts';
import type { InstructionFile } from '../../model/snapshot.ts';
import { baseName, describeFolder, folderOf } from '../paths.ts';
import { ImportWalk } from './imports.ts';
import type { Found } from './layout.ts';
import { firstOfEachName } from './names.ts';
import {
  atStart,
  invoked,
  listed,
  never,
  onPathToWorkdir,
  onRead,
  refusedImport,
  type Ruling,
  unlessEmpty,
  untilInvoked,
} from './rulings.ts';
import { mainFile, type Launch } from './launch.ts';

const SETTINGS = '.gemini/settings.json';

export function loadGemini(launch: Launch): void {
  const { layout, ledger, workdir, target } = launch;
  // G5
  const settings = { ...layout.settingsIn('~', SETTINGS), ...layout.settingsIn(workdir, SETTINGS) };
  const names = [...new Set([...(settings.fileNames ?? []), 'GEMINI.md'])];
  const markers = settings.rootMarkers ?? ['.git'];
  const imports = importWalk(launch, markers);

  const offered = new Set<string>();
  const taken = new Set<InstructionFile>();
  const offer = (found: Found, folder: string, ruling: Ruling): void => {
    offered.add(found.name);
    const final = unlessEmpty(found.file, ruling);
    ledger.record(mainFile(found, folder), final);
    // G9: one real file is sent once.
    if (!taken.has(found.file)) imports.follow(found, final);
    if (final.active) taken.add(found.file);
  };

  for (const found of layout.findIn('~/.gemini', names)) {
    offer(found, '~', atStart('G1', 'User-level files apply in every project.'));
  }
  for (const found of startFiles(launch, names, markers)) {
    offer(found, found.folder, onPathToWorkdir('G2', found.folder, workdir));
  }
  loadCommands(launch);
  for (const folder of launch.foldersToTarget ?? []) {
    for (const found of layout.findIn(folder, names))
      offer(found, folder, onRead('G4', { folder }, true, target));
  }
  for (const found of layout.named(names)) {
    if (offered.has(found.name) || found.folder.startsWith('~/.')) continue;
    offer(found, found.folder, passedOver(launch, found.folder, markers));
  }
  imports.finish();
  listSkillsAndSubagents(launch);
}

/** G2, G3. A file's topmost name takes its place in the order, and its other names follow. */
function startFiles(
  { layout, workdir }: Launch,
  names: readonly string[],
  markers: readonly string[],
): (Found & { folder: string })[] {
  const all = layout
    .foldersFromRoot(workdir, markers)
    .flatMap((folder) => layout.findIn(folder, names).map((found) => ({ ...found, folder })));
  const topmost = all.filter((found) => all.find(({ file }) => file === found.file) === found);

  const above = layout.snapshot.foldersAbove;
  const sideOfRoot = ({ name, folder }: (typeof all)[number]): number => {
    const index = above.findIndex(({ path }) => path === folder);
    return index < 0 ? 0 : (above.length - index) * (above[index]!.sortedAfterRoot.includes(name) ? 1 : -1);
  };
  topmost.sort((a, b) => sideOfRoot(a) - sideOfRoot(b) || compareText(a.name, b.name));
  return [...new Set([...topmost, ...all])];
}

function passedOver(launch: Launch, folder: string, markers: readonly string[]): Ruling {
  if (baseName(folder) === '.gemini') {
    return never(
      'G1',
      "Gemini does not look for instructions in a project's .gemini folder.",
      'Move it up one folder.',
    );
  }
  return launch.isBelowWorkdir(folder)
    ? onRead('G4', { folder }, false, launch.target)
    : launch.beyondRoot('G2', folder, 'Gemini', markers);
}

/** G6, G8 */
function importWalk(launch: Launch, markers: readonly string[]): ImportWalk {
  const { layout } = launch;
  return new ImportWalk(launch, {
    agent: 'gemini',
    rule: 'G6',
    maxHops: 5,
    repeats: true,
    detail: 'An @path import is pasted in place, each time that it is met.',
    refusal: (imported, entry) => {
      const root = layout.rootOf(folderOf(entry.name), markers) ?? folderOf(entry.name);
      if (layout.isWithin(imported.name, root)) return undefined;
      const reason = `An import must stay inside ${describeFolder(root)}.`;
      return refusedImport(never('G8', reason, 'Move the file there.'));
    },
  });
}

/** G10 */
function loadCommands(launch: Launch): void {
  const { layout, ledger, workdir } = launch;
  const commands = layout.matching('\\.gemini/commands/(.+)\\.toml');
  const usable = commands.filter(({ folder, file }) => file.prompt && (folder === '~' || folder === workdir));
  for (const found of commands) {
    const { file, folder, stem } = found;
    const clashes =
      usable.includes(found) && usable.some((other) => other.stem === stem && other.file !== file);
    const plain = stem.replaceAll('/', ':');
    const command = clashes ? `${folder === '~' ? 'user' : 'workspace'}.${plain}` : plain;
    const reason = clashes
      ? `A user and a project command share the name, so neither answers to /${plain}.`
      : 'Gemini does not list commands to the model.';

    let ruling = untilInvoked('G10', `/${command}`, reason);
    if (!file.prompt)
      ruling = never('G10', 'It is not valid TOML with a prompt.', 'Write it as `prompt = "..."`.');
    else if (!usable.includes(found)) ruling = launch.outOfReach('G10', folder);
    else if (command === launch.command)
      ruling = { ...invoked('G10', `/${command}`), unsent: outsidePrompt(file) };
    ledger.record({ ...found, kind: 'command', discovery: 'in a .gemini/commands folder', command }, ruling);
  }
}

function outsidePrompt({ spans, prompt }: InstructionFile): Ruling['unsent'] {
  const verdict = { summary: 'Stripped', reason: "Only a command's prompt is sent." };
  return spans
    .filter(({ lineStart, lineEnd }) => lineEnd < prompt!.lineStart || lineStart > prompt!.lineEnd)
    .map(({ lineStart, lineEnd }) => ({ lineStart, lineEnd, verdict }));
}

/** G11 */
function listSkillsAndSubagents(launch: Launch): void {
  const { layout, ledger, workdir } = launch;
  const onList = listed('G11', 'The model gets its name and description, and may ask for the rest.');
  const skills = layout.matching('\\.(?:gemini|agents)/skills/[^/]+/SKILL\\.md');
  const reason = 'Gemini skips a skill without a name and a description.';
  const incomplete = never('G11', reason, 'Add both to its front matter.');
  const ruleOn = firstOfEachName({ listed: onList, incomplete, clashRule: 'G11' });
  // The working folder's come first, and within a folder .agents sorts before .gemini.
  for (const skill of skills.toSorted((a, b) => Number(a.folder === '~') - Number(b.folder === '~'))) {
    let ruling = onList;
    if (skill.folder !== '~' && skill.folder !== workdir) ruling = launch.outOfReach('G11', skill.folder);
    else if (!skill.file.unread) ruling = ruleOn(skill);
    ledger.record({ ...skill, kind: 'skill', discovery: 'in a skills folder' }, ruling);
  }
  for (const subagent of layout.matching('\\.gemini/agents/[^/]+\\.md')) {
    const ruling =
      subagent.folder === '~'
        ? onList
        : never('G11', "Gemini lists only the user's subagents by default.", 'Move it to ~/.gemini/agents.');
    ledger.record({ ...subagent, kind: 'subagent', discovery: 'in a .gemini/agents folder' }, ruling);
  }
}
