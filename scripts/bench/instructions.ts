import { execFileSync } from 'node:child_process';
import { appendFileSync, lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { measureSideBySide } from './measure.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath } from './workspace.ts';

const REAL_REPOSITORIES = ['trigger.dev', 'pydantic-ai'];
const PACKAGES = 1000;
const FILES_PER_PACKAGE = 100;
const DIAMOND_LAYERS = 30;
const CROSS_LINKED_FILES = 40;

export function benchInstructions(): void {
  const samples = process.env.SAMPLES;
  for (const name of REAL_REPOSITORIES) {
    if (!samples) {
      console.log(`| ${name} | skipped: SAMPLES names no folder | | |`);
      continue;
    }
    const root = unpack(join(samples, 'corpora', name), name);
    for (const query of [['effective'], ['graph'], ['trace', 'AGENTS.md:5'], ['search', 'test']]) {
      timeQuery(name, root, query, 0.7);
    }
    timeReport(name, root, 2);
    commitAndChange(root);
    timeQuery(name, root, ['diff', 'HEAD'], 1.5);
  }

  const large = writeProject('large', largeRepository());
  const work = '100,000 files, 1,000 of them instructions';
  timeQuery(work, large, ['effective'], 5);
  timeQuery(work, large, ['search', 'migrations'], 5);
  timeReport(work, large, 5);
  commitAndChange(large);
  timeQuery(work, large, ['diff', 'HEAD'], 15);

  const diamonds = writeProject('diamonds', diamondImports());
  timeQuery(`${DIAMOND_LAYERS} layers of diamond imports`, diamonds, ['trace', 'bottom.md:1'], 0.7);

  const cycles = writeProject('cycles', crossLinkedFiles());
  symlinkSync('.', join(cycles, 'loop'));
  symlinkSync('GEMINI.md', join(cycles, 'GEMINI.md'));
  timeQuery(
    `${CROSS_LINKED_FILES} files that all link each other, and symlink loops`,
    cycles,
    ['trace', '1.md'],
    0.7,
  );
}

function timeQuery(work: string, root: string, query: string[], limit: number): void {
  const [measured] = measureSideBySide([BIN, 'instructions', ...query, '--root', root, '--no-home']);
  printFigure(`${work}: instructions ${query[0]}`, measured!.seconds, 's', limit);
}

function timeReport(work: string, root: string, limit: number): void {
  const [measured] = measureSideBySide([BIN, '--instructions', root, '-o', scratchPath('instructions.html')]);
  printFigure(`${work}: instruction report`, measured!.seconds, 's', limit);
}

/** A line in the root's files changes what is sent in every folder. */
function commitAndChange(root: string): void {
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
  for (const args of [['init'], ['add', '--all', '--force'], ['commit', '--quiet', '--message', 'Start']])
    execFileSync('git', [...identity, ...args], { cwd: root, stdio: 'ignore' });
  for (const name of ['AGENTS.md', 'CLAUDE.md'])
    appendFileSync(join(root, name), '\nKeep functions short.\n');
}

/** The archive holds the instruction files alone; the repository's other files are made empty. */
function unpack(sample: string, name: string): string {
  const root = writeProject(name, []);
  execFileSync('tar', ['-xzf', join(sample, 'tree.tar.gz'), '-C', root, '--strip-components=1']);
  const missing = readFileSync(join(sample, 'paths.txt'), 'utf8')
    .split('\n')
    .filter((path) => path && !lstatSync(join(root, path), { throwIfNoEntry: false }));
  return writeProject(
    name,
    missing.map((path) => [path, '']),
  );
}

function writeProject(name: string, files: Iterable<[path: string, text: string]>): string {
  const root = scratchPath(name);
  mkdirSync(join(root, '.git'), { recursive: true });
  for (const [path, text] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

function* largeRepository(): Generator<[string, string]> {
  for (let index = 0; index < PACKAGES; index++) {
    const folder = index === 0 ? '.' : `packages/group-${index % 30}/package-${index}`;
    const rules = Array.from(
      { length: 10 },
      (_, rule) => `- Keep \`src/file-${rule + 1}.ts\` free of **side effects**.`,
    );
    yield [
      `${folder}/${index % 2 === 0 ? 'CLAUDE.md' : 'AGENTS.md'}`,
      `# Package ${index}\n\nRun the migrations before the tests.\n\n## Style\n\n${rules.join('\n')}\n`,
    ];
    for (let file = 1; file < FILES_PER_PACKAGE; file++) yield [`${folder}/src/file-${file}.ts`, ''];
  }
}

function* diamondImports(): Generator<[string, string]> {
  const importsOf = (layer: number): string =>
    layer > DIAMOND_LAYERS ? '@bottom.md\n' : `@left-${layer}.md\n\n@right-${layer}.md\n`;
  yield ['CLAUDE.md', importsOf(1)];
  yield ['GEMINI.md', importsOf(1)];
  for (let layer = 1; layer <= DIAMOND_LAYERS; layer++) {
    for (const side of ['left', 'right']) yield [`${side}-${layer}.md`, importsOf(layer + 1)];
  }
  yield ['bottom.md', 'Use tabs.\n'];
}

function* crossLinkedFiles(): Generator<[string, string]> {
  const names = Array.from({ length: CROSS_LINKED_FILES }, (_, index) => `${index}.md`);
  const links = names.map((name) => `- [${name}](${name})\n`).join('');
  yield ['CLAUDE.md', names.map((name) => `@${name}\n\n`).join('')];
  for (const name of names) yield [name, `@CLAUDE.md\n\n${links}`];
}
