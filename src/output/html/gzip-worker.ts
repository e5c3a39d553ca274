// The second thread of blocks.ts. It answers in the order in which it was asked.
import { parentPort } from 'node:worker_threads';
import { gzipToBase64 } from './gzip.ts';

parentPort!.on('message', (json: string) => parentPort!.postMessage(gzipToBase64(json)));
