// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isInstalled = changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');

// Installing builds too, through the prepare script.
const command = isInstalled ? 'npm run --silent build' : 'npm ci --include=dev';
process.exitCode = spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1;
