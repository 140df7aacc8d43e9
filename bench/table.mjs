const HEADERS = ['Work', 'Time', 'CPU', 'Memory', 'Beside', 'Result', 'Must', 'Aim'];

/**
 * A row has `work` and its `figures`, and may have `beside` (a name and its figures), `result`, and lists of goals
 * in `must` and `aim`.
 */
export function markdownTable(rows) {
  const cells = rows.map(({ work, figures, beside, result, must = [], aim = [] }) => [
    work,
    seconds(figures.seconds),
    seconds(figures.cpu),
    figures.megabytes && `${Math.round(figures.megabytes)} MB`,
    beside && `${beside.name}: ${seconds(beside.seconds)}${beside.cpu ? ` (CPU ${seconds(beside.cpu)})` : ''}`,
    result,
    must.join('; '),
    aim.join('; '),
  ]);
  return [HEADERS, HEADERS.map(() => '---'), ...cells].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function seconds(value) {
  return value === undefined ? undefined : `${value.toFixed(value < 1 ? 3 : 2)} s`;
}

/** `met` is undefined for what could not be measured. */
export function goal(words, met) {
  return `${words}: ${met === undefined ? 'not measured' : met ? 'met' : '**missed**'}`;
}

export function underSeconds(limit, figures) {
  return goal(`under ${limit} s`, figures.seconds < limit);
}

export function underMegabytes(limit, { megabytes }) {
  return goal(`under ${limit} MB`, megabytes && megabytes < limit);
}
