// What a prohibition means for a file.
import { rootedMatcher } from '../../agents/globs.ts';
import { childOf, isBelow } from '../../paths.ts';
import type { Prohibition } from './sentences.ts';

export type FileAct = 'created' | 'written' | 'edited' | 'deleted' | 'read';

/** It has a slash, a dot or a star, or is a name that needs none. */
const PATH =
  /^(?!\.\.|~|\/|@)(?=.*[/.*]|dist$|build$|vendor$|node_modules$|[A-Z]\w+file$|LICENSE$)[\w.*/-]+$/;
/** `process.env` and `self.state` are code. */
const FILE_NAME =
  /^(?:\.|[^.]*$)|[/*]|\.(?:[cm]?[jt]sx?|jsonc?|ya?ml|toml|lockb?|mdx?|txt|py|go|sum|mod|rs|rb|java|kt|swift|c|h|cpp|cs|php|sh|sql|css|html|xml|ini|cfg|gradle|prisma|proto|graphql|snap|pem)$/;

/** `scope` is the folder that the rule's file speaks for, and paths start at the project's root. */
export function fileBan(
  { verb, code, isOfContents }: Prohibition,
  scope: string,
  exists: (path: string) => boolean,
): ((act: FileAct, path: string) => boolean) | undefined {
  const acts = actsOf(verb, isOfContents);
  if (acts.length === 0 || !PATH.test(code) || !FILE_NAME.test(code)) return undefined;
  const written = code.replace(/^\.\/|\/$/g, '');
  const pattern = isBelow(written, scope) && scope !== '.' ? written.slice(scope.length + 1) : written;
  if (/^[.*/]*$/.test(pattern)) return undefined;
  // A bare name means the one at the top, or else any below.
  const isAnywhere = !pattern.includes('/') && !code.startsWith('./') && !exists(childOf(scope, pattern));
  const glob = isAnywhere ? `**/${pattern}` : pattern;
  const matches = rootedMatcher([glob, `${glob}/**`]);
  return (act, path) =>
    acts.includes(act) &&
    isBelow(path, scope) &&
    matches(scope === '.' ? path : path.slice(scope.length + 1));
}

/** A file that is written whole may be new, and to add one is not to edit the others. */
function actsOf(verb: string, isOfContents: boolean): FileAct[] {
  const acts: FileAct[] = [];
  if (/edit|modify|change|alter|update|touch|write/.test(verb)) acts.push('edited');
  if (acts.length > 0 && (!isOfContents || /touch|write /.test(verb))) acts.push('written');
  if (/touch|write /.test(verb)) acts.push('created');
  if (/delete|remove/.test(verb)) acts.push('deleted');
  if (/read|open/.test(verb)) acts.push('read');
  return acts;
}
