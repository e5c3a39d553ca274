import type { LiveStatus } from '../../report/live.ts';

/** `path` is as a snapshot has it: from the root, or from the home folder after `~/`. */
export function editorLink(editor: LiveStatus['editor'], path: string, line = 1): string | undefined {
  const isPersonal = path.startsWith('~/');
  const folder = isPersonal ? editor?.home : editor?.root;
  if (!editor || folder === undefined) return undefined;
  const names = folder.split(/[\\/]/).filter(Boolean);
  for (const name of path.slice(isPersonal ? 2 : 0).split('/')) {
    if (name === '..') names.pop();
    else names.push(name);
  }
  // A drive's colon stays, or an editor would not know it for one.
  const encoded = `/${names.map(encodeURIComponent).join('/')}`.replace(/^(\/[a-z])%3A/i, '$1:');
  return editor.link.replaceAll('{line}', String(line)).replaceAll('{path}', () => encoded);
}
