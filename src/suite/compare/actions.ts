/* What an agent's call did, in words. Its command or files tell more than the name of its tool. */
import { listWords } from '../../common/units.ts';
import type { Step } from '../../model/report.ts';

/** Each of the first three goes before `object`. */
export interface Action {
  did: string;
  /** For a call that is not ok. */
  tried: string;
  noun: string;
  object: string;
}

const WORDS = {
  run: { did: 'ran', tried: 'ran', noun: '' },
  read: { did: 'read', tried: 'tried to read', noun: 'the read of ' },
  edit: { did: 'edited', tried: 'tried to edit', noun: 'the edit of ' },
  delegate: { did: 'delegated to', tried: 'delegated to', noun: 'the subagent ' },
};
const FILES_NAMED = 3;

export function actionOf({ call, files = [] }: Step): Action | undefined {
  if (!call || call.does === 'search' || call.does === 'other') return undefined;
  const { does, subject } = call;
  if (does === 'run' || does === 'delegate')
    return subject ? { ...WORDS[does], object: `"${subject}"` } : undefined;
  if (files.length === 0) return undefined;
  // Through a shell: "rm test" is no mere edit.
  if (subject && files.length === 1) return { ...WORDS.run, object: `"${subject} ${files[0]}"` };
  const named = files.slice(0, FILES_NAMED).map((file) => `"${file}"`);
  const more = files.length - named.length;
  return { ...WORDS[does], object: listWords(more > 0 ? [...named, `${more} more`] : named) };
}
