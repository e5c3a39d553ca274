import { availableParallelism, cpus } from 'node:os';
import { benchCommand } from './command.ts';
import { printHeader } from './table.ts';

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
printHeader();
benchCommand();
