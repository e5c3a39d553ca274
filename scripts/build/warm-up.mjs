// V8 compiles a function when it is first called, so the cache is saved after the usual work has been done once.
import { copyFileSync, mkdirSync } from 'node:fs';
import loader from '../../dist/load-command.cjs';

mkdirSync('.build/project', { recursive: true });
copyFileSync('README.md', '.build/project/AGENTS.md');

const { main, saveCache } = loader.loadCommand();
await main(['fixtures', '--instructions', '.build/project', '-o', '.build/warm-up.html']);
saveCache();
