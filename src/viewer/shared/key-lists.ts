/** By the part of the page in which the keys work. */
export type KeyList = Record<string, [keys: string[], action: string][]>;

export const TRACE_KEYS: KeyList = {
  Anywhere: [
    [['1', '2'], 'Replay, or tree and timeline'],
    [['f'], 'Go to the failure'],
    [['[', ']'], 'Previous or next run'],
    [['/'], 'Search'],
    [['Enter', 'Shift+Enter'], 'Next or previous hit'],
    [['i'], 'Show or hide the inspector'],
    [['Esc'], 'Close the inspector'],
    [['?'], 'This list'],
  ],
  Replay: [
    [['Space'], 'Play or pause'],
    [['←', '→'], 'Previous or next step'],
  ],
  'Tree and timeline': [
    [['↑', '↓', 'k', 'j'], 'Previous or next row'],
    [['←', '→'], 'Fold or unfold a row'],
    [['x'], 'Show or group identical retries'],
    [['e', 'c'], 'Expand or collapse all'],
    [['+', '-', '0'], 'Zoom in, out, or to fit'],
    [['<', '>'], 'Pan the timeline'],
  ],
};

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
