import { documentedDefault, KEYS, keyName, TABLES, tableName } from './source.mjs';
import { times, writer } from './words.mjs';

// A site shaped like mdBook's: some 55 kB a page, most of it a template that differs with the version.

export const REFERENCE = 'reference/config.html';
/** The one setting whose default a page misstates. */
export const MISSTATED = 1;

export const pagePath = (index) => `chapter-${index % 19}/page-${index}.html`;
export const promise = (index) => `Topic ${index} is never sent twice`;

/** What the branch does to a page. Two in five are edited, as between two real releases. */
export function changeOf(index) {
  if (index % 95 === 94) return 'removed';
  if (index % 38 === 37) return 'added';
  return index % 5 < 2 ? 'edited' : undefined;
}

/** The files of one version, as pairs of path and text. */
export function siteOf({ seed, pages }, version, onBranch) {
  const present = times(pages, (index) => index).filter(
    (index) => changeOf(index) !== (onBranch ? 'removed' : 'added'),
  );
  const contents = [
    ...present.map((index) => [pagePath(index), prose(seed, index, onBranch && changeOf(index) === 'edited')]),
    [REFERENCE, reference(seed)],
  ];
  const links = contents.map(([path]) => `<li class="chapter-item"><a href="${path}">${path}</a></li>`);
  const wrap = template(version);
  return [
    ...contents.map(([path, main]) => [`${version}/en/${path}`, wrap(path, main)]),
    [`${version}/en/toc.html`, `<!DOCTYPE html><html><body><ol class="chapter">${links.join('')}</ol></body></html>`],
  ];
}

function template(version) {
  const { words } = writer(0);
  const icon = (index) =>
    `<button class="icon" id="b${index}" title="${words(3)}"><svg viewBox="0 0 512 512"><path d="M0 ${'12.5 96c0-17.7 '.repeat(35)}z"/></svg></button>`;
  const script = `<script>const version = "${version}";\n${times(80, (index) => `const s${index} = "${words(8)}";`).join('\n')}</script>`;
  const [before, after] = [times(40, icon).join('\n'), times(16, icon).join('\n')];
  return (
    path,
    main,
  ) => `<!DOCTYPE html>\n<html lang="en"><head><meta charset="UTF-8"><title>${path}</title>${script}</head>
<body><nav>${before}</nav><div id="content"><main>\n${main}\n</main></div><nav>${after}</nav></body></html>\n`;
}

function heading(level, id, text) {
  return `<h${level} id="${id}"><a class="header" href="#${id}">${text}</a></h${level}>`;
}

function prose(seed, index, edited) {
  const { below, words, sentence } = writer(seed + index);
  const paragraph = () =>
    `<p>${sentence()} See <code>${words(1)}</code> and <a href="../${REFERENCE}">${words(2)}</a>.\n${sentence()} <strong>${words(2)}</strong> ${sentence()}</p>`;
  const section = (number) =>
    [
      heading(2, `section-${number}`, words(3)),
      ...times(3, paragraph),
      `<ul>${times(4, () => `<li><code>${words(1)}</code>: ${sentence()}</li>`).join('\n')}</ul>`,
      `<pre><code class="language-sh">${times(3, () => words(6)).join('\n')}</code></pre>`,
    ].join('\n');
  return [
    heading(1, 'top', `Topic ${index}`),
    `<p>${promise(index)}.${edited ? ' It may now be sent later.' : ''}</p>`,
    index === 0 ? `<p><code>${tableName(MISSTATED)}.${keyName(MISSTATED)}</code> defaults to <code>7</code>.</p>` : '',
    ...times(2 + below(12), section),
  ].join('\n');
}

function reference(seed) {
  const { sentence } = writer(seed);
  const row = (setting) =>
    `<tr><td><code>${keyName(setting)}</code></td><td>integer</td><td><code>${documentedDefault(setting)}</code></td><td>${sentence()}</td></tr>`;
  const table = (index) => {
    const name = tableName(index * KEYS);
    return `${heading(2, name, `<code>${name}</code>`)}
<table><thead><tr><th>Key</th><th>Type</th><th>Default</th><th>Description</th></tr></thead>
<tbody>${times(KEYS, (key) => row(index * KEYS + key)).join('\n')}</tbody></table>`;
  };
  return [heading(1, 'config', 'Config reference'), ...times(TABLES, table)].join('\n');
}
