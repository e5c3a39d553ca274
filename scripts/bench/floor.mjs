// The least that any reader must do. Plain JavaScript, so that no loader adds to its time.
import { createReadStream } from 'node:fs';

let rest = '';
for await (const chunk of createReadStream(process.argv[2], 'utf8')) {
  const lines = (rest + chunk).split('\n');
  rest = lines.pop();
  for (const line of lines) JSON.parse(line);
}
