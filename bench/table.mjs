const HEADERS = ['Work', 'Time', 'CPU', 'Memory', 'Beside', 'Result'];

/** A row has `work` and its `figures`, and may have `beside` (a name and its figures) and `result`. */
export function markdownTable(rows) {
  const cells = rows.map(({ work, figures, beside, result }) => [
    work,
    seconds(figures.seconds),
    seconds(figures.cpu),
    figures.megabytes && `${Math.round(figures.megabytes)} MB`,
    beside && `${beside.name}: ${seconds(beside.seconds)}${beside.cpu ? ` (CPU ${seconds(beside.cpu)})` : ''}`,
    result,
  ]);
  return [HEADERS, HEADERS.map(() => '---'), ...cells].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function seconds(value) {
  return value === undefined ? undefined : `${value.toFixed(value < 1 ? 3 : 2)} s`;
}
