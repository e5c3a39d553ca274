// Seeded random projects. Each piece of text is a word of its own, MK and a number, so a request shows what was sent.
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Context } from '../../src/model/snapshot.ts';
import { seededRandom } from '../bench/random.ts';

export const RUNNABLE_AGENTS = ['claude', 'codex', 'gemini', 'copilot'] as const;
export type RunnableAgent = (typeof RUNNABLE_AGENTS)[number];

export interface Tree {
  context: Context & { agent: RunnableAgent };
  /** Below `project/`, `home/` or `config/`. */
  files: Record<string, string | { linkTo: string }>;
  /** Variables that name a folder of the tree. */
  env: Record<string, string>;
}

interface Habits {
  /** In any folder of the project. */
  names: string[];
  userFolder: string;
  userNames: string[];
  /** The variable that moves the user's folder. */
  movedBy?: string;
}

const skills = (folder: string): string[] => ['ship', 'lint'].map((name) => `${folder}/${name}/SKILL.md`);

const HABITS: Record<RunnableAgent, Habits> = {
  claude: {
    names: [
      ...['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/AGENTS.md'],
      ...['.claude/rules/a.md', '.claude/rules/sub/b.md', ...skills('.claude/skills')],
    ],
    userFolder: '.claude',
    userNames: ['CLAUDE.md', 'rules/a.md', 'rules/b.md', ...skills('skills')],
    movedBy: 'CLAUDE_CONFIG_DIR',
  },
  codex: {
    names: ['AGENTS.md', 'AGENTS.override.md', ...skills('.agents/skills'), ...skills('.codex/skills')],
    userFolder: '.codex',
    userNames: ['AGENTS.md', 'AGENTS.override.md', ...skills('skills')],
    movedBy: 'CODEX_HOME',
  },
  gemini: {
    names: ['GEMINI.md', 'AGENTS.md', '.gemini/GEMINI.md', ...skills('.gemini/skills')],
    userFolder: '.gemini',
    userNames: ['GEMINI.md', ...skills('skills')],
  },
  copilot: {
    names: [
      ...['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'],
      ...['.github/instructions/a.instructions.md', '.github/instructions/sub/b.instructions.md'],
      '.claude/rules/a.md',
    ],
    userFolder: '.copilot',
    userNames: ['copilot-instructions.md', 'instructions/a.instructions.md'],
    movedBy: 'COPILOT_HOME',
  },
};

const FOLDERS = ['.', 'api', 'api/db', 'Web'];
const NOTES = ['a.md', 'b.md', 'kb/c.md', 'kb/d.txt', 'api/e.md', 'api/f.md', 'api/db/g.md', 'Web/h.md'];
const GLOBS = ['**', '**/*.ts', '*.ts', 'api/**', 'db/*.ts', '**/*.go', 'Web/**'];
/** `%` is a new word, and `$` the path of another file. */
const BLOCKS = [
  ...['@$', '@$', '@$', '% see @$ first', '- @$', 'Read @$.', '`@$`', '```\n% @$\n```'],
  ...[
    '<!-- % -->',
    '<!--\n% @$\n-->',
    '<!-- % --> %',
    '% <!-- % --> %',
    '<!-- %\n% --> % <!-- % -->',
    '- % <!-- % -->',
  ],
];

export function randomTree(agent: RunnableAgent, seed: number): Tree {
  const random = seededRandom(seed);
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)]!;
  const some = (items: readonly string[], share: number): string[] => items.filter(() => random() < share);
  const { names, userFolder, userNames, movedBy } = HABITS[agent];
  const env = movedBy && random() < 0.25 ? { [movedBy]: 'config' } : {};

  const usedNames = some(names, 0.7);
  const userFolders = [`home/${userFolder}`, ...Object.values(env)];
  const notes = [...NOTES.map((name) => `project/${name}`), 'home/n.md', `${userFolders.at(-1)}/m.md`];
  const paths = [
    ...FOLDERS.flatMap((folder) => some(usedNames, 0.55).map((name) => posix.join('project', folder, name))),
    ...userFolders.flatMap((folder) => some(userNames, 0.5).map((name) => `${folder}/${name}`)),
    ...notes,
  ];
  const isSkill = (path: string): boolean => path.endsWith('SKILL.md');
  const prose = paths.filter((path) => !isSkill(path));
  const links = some(prose, 0.15);
  const wayTo = (from: string, to: string): string => posix.relative(posix.dirname(from), to);

  let words = 0;
  const textOf = (path: string): string => {
    const blocks = ['%', ...Array.from({ length: Math.floor(random() * 4) }, () => pick(BLOCKS))];
    const key = path.endsWith('.instructions.md') ? 'applyTo' : 'paths';
    const isScoped = random() < (/\/(?:rules|instructions)\//.test(path) ? 0.6 : 0.2);
    const head = [
      ...(isSkill(path) ? [`name: ${posix.basename(posix.dirname(path))}`, 'description: LS%'] : []),
      ...(isScoped ? [`${key}: "${pick(GLOBS)}"`] : []),
    ];
    const text = `${head.length > 0 ? `---\n${head.join('\n')}\n---\n` : ''}${blocks.join('\n\n')}\n`
      .replaceAll('%', () => `MK${++words}`)
      .replaceAll('$', () => {
        const other = pick(random() < 0.7 ? notes : prose);
        return other.startsWith('home/') && random() < 0.5 ? other.replace('home', '~') : wayTo(path, other);
      });
    if (random() < 0.04) return '';
    return (random() < 0.12 ? '\uFEFF' : '') + (random() < 0.12 ? text.replaceAll('\n', '\r\n') : text);
  };

  const files: Tree['files'] = {};
  const real = prose.filter((path) => !links.includes(path));
  for (const path of paths)
    files[path] = links.includes(path) ? { linkTo: wayTo(path, pick(real)) } : textOf(path);
  const workdir = pick(['.', '.', 'api']);
  const target = agent === 'codex' ? undefined : pick(['api/db/x.ts', 'api/db/x.ts', 'api/x.ts', 'Web/x.ts']);
  const isReadable = target !== undefined && (workdir === '.' || target.startsWith(workdir));
  if (isReadable) files[`project/${target}`] = 'export {};\n';
  return { context: { agent, workdir, ...(isReadable && { target }) }, files, env };
}

export function writeTree({ context, files, env }: Tree, folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  const settings: Tree['files'] = {
    'project/.git/HEAD': 'ref: refs/heads/main\n',
    ...(context.agent === 'gemini' && { 'home/.gemini/settings.json': JSON.stringify(GEMINI_SETTINGS) }),
  };
  const folders = ['home', 'project/.git/objects', 'project/.git/refs', `project/${context.workdir}`];
  for (const path of [...folders, ...Object.values(env)]) mkdirSync(`${folder}/${path}`, { recursive: true });
  for (const [path, content] of Object.entries({ ...settings, ...files })) {
    mkdirSync(`${folder}/${posix.dirname(path)}`, { recursive: true });
    if (typeof content === 'string') writeFileSync(`${folder}/${path}`, content);
    else symlinkSync(content.linkTo, `${folder}/${path}`);
  }
}

/** Gemini takes these from no flag or variable. */
const GEMINI_SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};
