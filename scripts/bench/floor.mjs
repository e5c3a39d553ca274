// The least that any reader must do. Plain JavaScript, so that no loader adds to its time.
import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const path = process.argv[2];
if (statSync(path).isDirectory()) {
  for (const name of readdirSync(path)) JSON.parse(readFileSync(join(path, name), 'utf8'));
} else {
  let rest = '';
  for await (const chunk of createReadStream(path, 'utf8')) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop();
    for (const line of lines) JSON.parse(line);
  }
}
