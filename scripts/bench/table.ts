export function printHeader(): void {
  console.log('| Work | Measured | Target | Holds |\n| --- | --- | --- | --- |');
}

/** Prints one row of a Markdown table. A figure above its limit fails the benchmark. */
export function printFigure(work: string, value: number, unit: string, limit?: number): void {
  const holds = limit === undefined ? '' : value <= limit ? 'yes' : 'NO';
  if (holds === 'NO') process.exitCode = 1;
  const rounded = value >= 100 ? Math.round(value) : Number(value.toPrecision(2));
  console.log(
    `| ${work} | ${rounded} ${unit} | ${limit === undefined ? '' : `${limit} ${unit}`} | ${holds} |`,
  );
}
