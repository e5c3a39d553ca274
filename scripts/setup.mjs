// Installs what is missing, and builds. Plain JavaScript, because it runs before anything is installed.
import { execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, statSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

// To prepare a git URL, npm runs `npm install` in a temporary clone. Under --global that installs no dependencies,
// and puts a link to the clone where npm then unpacks the package, which would vanish with the clone.
if (process.env._PACOTE_NO_PREPARE_) {
  const home = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), process.env.npm_package_name);
  if (existsSync(home) && realpathSync(home) === realpathSync('.')) {
    unlinkSync(home);
    mkdirSync(home);
  }
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json'))
  run('npm ci --include=dev --ignore-scripts --no-audit --global=false --location=project --dry-run=false');
run('npm run --silent build');
