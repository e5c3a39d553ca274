// Codex CLI: rules X1 to X9.
import type { InstructionFile, Settings } from '../../model/snapshot.ts';
import { formatCount } from '../../common/units.ts';
import { baseName, childOf, describeFolder } from '../paths.ts';
import type { Found, Layout } from './layout.ts';
import {
  atStart,
  hasText,
  invoked,
  listed,
  never,
  onPathToWorkdir,
  type Ruling,
  shadowed,
  uncertain,
  unlessEmpty,
} from './rulings.ts';
import { mainFile, type Launch } from './launch.ts';

const NAMES = ['AGENTS.override.md', 'AGENTS.md'];
const DEFAULT_MAX_BYTES = 32_768;
const CONFIG = '.codex/config.toml';

interface Budget {
  maxBytes: number;
  /** The settings file in which a change would take effect. */
  setIn: string;
  /** Names a budget that is set but not in force. */
  note?: string;
}

export function userConfigOf(layout: Layout): string {
  return childOf(layout.userFolder('codex'), 'config.toml');
}

export function loadCodex(launch: Launch): void {
  const { layout, workdir } = launch;
  const user = layout.settingsIn('.', userConfigOf(layout));
  const markers = user?.rootMarkers ?? ['.git'];
  const folders = layout.foldersFromRoot(workdir, markers); // X2
  const { settings, ignored } = settingsInForce(launch, user, folders);
  const names = [...new Set([...NAMES, ...(settings.findLast((each) => each.fileNames)?.fileNames ?? [])])];
  const { maxBytes = DEFAULT_MAX_BYTES, path: setIn = userConfigOf(layout) } =
    settings.findLast((each) => each.maxBytes !== undefined) ?? {};

  const unused = ignored.findLast((each) => each.maxBytes !== undefined && each.maxBytes !== maxBytes);
  const note = unused && `The budget in ${unused.path} ${untilTrusted(launch)}`;

  loadUserFile(launch);
  if (isUntrusted(launch, user)) refuseProjectFiles(launch, folders, names);
  else loadProjectFiles(launch, folders, names, { maxBytes, setIn, note });
  for (const each of ignored) recordIgnoredNames(launch, each, folders, names);
  listSkills(launch, folders);

  for (const found of layout.named(names)) {
    const { folder } = found;
    if (folders.includes(folder) || folder.startsWith('~/.')) continue;
    launch.ledger.record(mainFile(found, folder), passedOver(launch, folder, markers));
  }
}

/** X7: a project's own settings count only once the user trusts it. Later ones win. */
function settingsInForce(
  { layout, workdir }: Launch,
  user: Settings | undefined,
  folders: readonly string[],
): { settings: Settings[]; ignored: Settings[] } {
  const settings = user ? [user] : [];
  const ignored: Settings[] = [];
  for (const folder of folders) {
    const own = layout.settingsIn(folder, CONFIG);
    if (!own || own === user) continue;
    const deciders = [folder, folders[0], layout.rootOf(workdir, ['.git'])];
    (user?.trustedFolders?.some((trusted) => deciders.includes(trusted)) ? settings : ignored).push(own);
  }
  return { settings, ignored };
}

function untilTrusted({ layout }: Launch): string {
  return layout.snapshot.includesHome
    ? `is ignored, because ${userConfigOf(layout)} does not trust the project.`
    : `counts only if ${userConfigOf(layout)}, which was not read, trusts the project.`;
}

/** X7: the files that a fallback name would bring in, if its settings counted. */
function recordIgnoredNames(
  launch: Launch,
  { path, fileNames = [] }: Settings,
  folders: readonly string[],
  names: readonly string[],
): void {
  const { layout, ledger } = launch;
  const reason = `The fallback name in ${path} ${untilTrusted(launch)}`;
  const fix = `Trust the project in Codex, or set the name in ${userConfigOf(layout)}.`;
  const ruling = layout.snapshot.includesHome
    ? never('X7', reason, fix)
    : uncertain('X7', 'Sent if the project is trusted', reason);
  for (const folder of folders) {
    const [first] = layout.findIn(folder, fileNames);
    if (first && layout.findIn(folder, names).length === 0) ledger.record(mainFile(first, folder), ruling);
  }
}

/** X9: the working folder's own entry wins over that of the git root. */
function isUntrusted({ layout, workdir }: Launch, user: Settings | undefined): boolean {
  if (user?.trustedFolders?.includes(workdir)) return false;
  const deciders = [workdir, layout.rootOf(workdir, ['.git'])];
  return user?.untrustedFolders?.some((folder) => deciders.includes(folder)) ?? false;
}

function refuseProjectFiles(
  { layout, ledger }: Launch,
  folders: readonly string[],
  names: readonly string[],
): void {
  const reason = `${userConfigOf(layout)} marks the project as untrusted, so Codex sends none of its files.`;
  const ruling = never('X9', reason, 'Set its trust_level to "trusted", or remove that entry.');
  for (const folder of folders)
    for (const found of layout.findIn(folder, names)) ledger.record(mainFile(found, folder), ruling);
}

/** X1 */
function loadUserFile({ layout, ledger }: Launch): void {
  let winner: Found | undefined;
  for (const found of layout.findIn(layout.userFolder('codex'), NAMES)) {
    const ruling = winner
      ? replaced('X1', found, winner)
      : unlessEmpty(found.file, atStart('X1', 'The user-level file applies in every project.'));
    ledger.record(mainFile(found, '~'), ruling);
    if (ruling.active) winner = found;
  }
}

/** X3, X5, X6 */
function loadProjectFiles(
  launch: Launch,
  folders: readonly string[],
  names: readonly string[],
  budget: Budget,
): void {
  const { layout, ledger, workdir } = launch;
  const timesSent = new Map<string, number>();
  let bytesLeft = budget.maxBytes;
  for (const folder of folders) {
    const [winner, ...losers] = layout.findIn(folder, names);
    if (!winner) continue;
    const { file } = winner;
    let ruling = unlessEmpty(file, onPathToWorkdir('X2', folder, workdir));
    if (ruling.active) {
      if (file.bytes > bytesLeft) ruling = { ...ruling, ...cut(file, bytesLeft, budget) };
      bytesLeft = Math.max(0, bytesLeft - file.bytes);
      if (budget.note) ruling.verdict.reason += ` ${budget.note}`;
    }
    if (ruling.active)
      timesSent.set(file.path, (timesSent.get(file.path) ?? Number(ledger.isSent(file.path))) + 1);
    ledger.record(mainFile(winner, folder), ruling);
    for (const loser of losers) ledger.record(mainFile(loser, folder), replaced('X3', loser, winner));
  }
  for (const [path, times] of timesSent) ledger.countSent(path, times);
}

function replaced(rule: string, loser: Found, winner: Found): Ruling {
  const reason = `Codex takes one file per folder, and ${winner.name} comes first${hasText(winner.file) ? '' : ', though it is empty'}.`;
  const fix = hasText(winner.file)
    ? `Move what is needed from ${baseName(loser.name)} into ${winner.name}, or remove that file.`
    : `Remove ${winner.name}.`;
  return shadowed(rule, winner.file.path, reason, fix);
}

/** X5 */
function cut(
  { lineBytes = [], bytes }: InstructionFile,
  bytesSent: number,
  { maxBytes, setIn }: Budget,
): Ruling {
  const budget = `Codex's budget of ${formatCount(maxBytes)} bytes`;
  const fix = `Shorten ${bytesSent === maxBytes ? 'it' : 'it or the files above it'}, or raise project_doc_max_bytes in ${setIn}.`;
  if (bytesSent === 0) {
    const verdict = {
      summary: 'Cut',
      reason: `${budget} is used up before this file, so none of it is sent.`,
      fix,
    };
    return { state: 'cut', active: false, rule: 'X5', verdict, bytesSent };
  }

  let [wholeLines, offset] = [0, 0];
  while (offset + (lineBytes[wholeLines] ?? Infinity) <= bytesSent) offset += lineBytes[wholeLines++]!;
  const where = lineBytes.length > 0 ? ` at line ${wholeLines + 1}` : '';
  const reason = `${budget} runs out${where}; the last ${formatCount(bytes - bytesSent)} bytes of this file are not sent.`;
  const verdict = { summary: 'Cut', reason, fix };
  const lines = { lineStart: wholeLines + 1, lineEnd: lineBytes.length, verdict };
  return { state: 'cut', active: true, rule: 'X5', verdict, bytesSent, unsent: where ? [lines] : [] };
}

/** X2, X4 */
function passedOver(launch: Launch, folder: string, markers: readonly string[]): Ruling {
  const { workdir } = launch;
  const ruling = launch.outOfReach('X2', folder);
  if (baseName(folder) === '.codex') {
    return never(
      'X2',
      "Codex does not look for instructions in a project's .codex folder.",
      'Move it up one folder.',
    );
  }
  if (launch.isBelowWorkdir(folder)) {
    const reason = `Codex loads nothing below its working folder, ${describeFolder(workdir)}, even when it reads a file there.`;
    return { ...ruling, rule: 'X4', verdict: { ...ruling.verdict, reason } };
  }
  return launch.beyondRoot('X2', folder, 'Codex', markers);
}

/** X8 */
function listSkills(launch: Launch, folders: readonly string[]): void {
  for (const skill of launch.layout.matching('\\.(?:agents|codex)/skills/(?:.+/)?([^/]+)/SKILL\\.md')) {
    const command = skill.file.frontMatter?.name ?? skill.stem;
    const invocation = `$${command}`;
    let ruling = listed(
      'X8',
      `The model gets its name and path; the body waits for ${invocation}.`,
      invocation,
    );
    if (skill.folder !== '~' && !folders.includes(skill.folder))
      ruling = launch.outOfReach('X8', skill.folder);
    else if (!skill.file.unread && !skill.file.frontMatter?.hasDescription)
      ruling = never('X8', 'Codex skips a skill without a description.', 'Add one to its front matter.');
    else if (skill.file.hasByteOrderMark)
      ruling = never('X8', 'Codex skips a skill that starts with a byte-order mark.', 'Save it without one.');
    else if (command === launch.command) ruling = unlessEmpty(skill.file, invoked('X8', invocation));
    launch.ledger.record({ ...skill, kind: 'skill', discovery: 'in a skills folder', command }, ruling);
  }
}
