export type Shortcut = [keys: string[], action: string];

/** By the part of the page in which the keys work. */
export type KeyList = Record<string, Shortcut[]>;

export function traceKeys(views: readonly { title: string; shortcuts: Shortcut[] }[]): KeyList {
  return {
    Anywhere: [
      [views.map((_, index) => String(index + 1)), 'Choose a view'],
      [['f', 'Shift+f'], 'Next or previous failure'],
      [['o'], 'Failed steps only'],
      [['[', ']'], 'Previous or next run'],
      [['/'], 'Search'],
      [['Enter', 'Shift+Enter'], 'Next or previous hit'],
      [['i'], 'Show or hide the inspector'],
      [['Esc'], 'Close the inspector'],
      [['?'], 'This list'],
    ],
    ...Object.fromEntries(
      views.flatMap(({ title, shortcuts }) => (shortcuts.length > 0 ? [[title, shortcuts]] : [])),
    ),
  };
}

export const DEBUGGER_KEYS: KeyList = {
  Anywhere: [
    [['1', '2', '3', '4', '5', '6'], 'Choose a mode'],
    [['/'], 'Search for a phrase'],
    [['?'], 'This list'],
  ],
  'Files and source': [
    [['↑', '↓'], 'Previous or next file or line'],
    [['Enter'], 'Ask why a line is here'],
  ],
};
