/** `{path}` is absolute, and starts with a slash. */
export const EDITOR_LINKS = {
  vscode: 'vscode://file{path}:{line}',
  'vscode-insiders': 'vscode-insiders://file{path}:{line}',
  cursor: 'cursor://file{path}:{line}',
  zed: 'zed://file{path}:{line}',
  textmate: 'txmt://open?url=file://{path}&line={line}',
} as const;

export type EditorName = keyof typeof EDITOR_LINKS;
