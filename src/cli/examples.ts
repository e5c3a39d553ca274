/** The end of a help text. Each call is what follows the program's name. */
export function examples(...calls: string[]): string {
  return `\nExamples:\n${calls.map((call) => `  render-trace-report ${call}`).join('\n')}`;
}
