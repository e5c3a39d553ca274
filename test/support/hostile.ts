export const HOSTILE = `</script></style></title><img src=x onerror=alert(1)>"'<!-- $& \${x}`;

const CLOSED_SETS = ['type', 'kind', 'status', 'outcome', 'format', 'level'];

/** A stored report with markup at the start of every free text. */
export const withHostileText = (report) =>
  JSON.stringify(report, (key, value) =>
    typeof value === 'string' && !CLOSED_SETS.includes(key) ? HOSTILE + value : value,
  );
