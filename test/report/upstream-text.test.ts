import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { code, table, text } from '../../src/report/markdown.js';
import { printable } from '../../src/report/terminal.js';
import { retriesStory } from '../support/retries.js';

const markdown = new MarkdownIt({ html: true, linkify: true });
const HOSTILE = '@someone closes #1 <img src=x> `` | [a](https://x.example) \u001b[2J ##[error]x <!-- stilltrue -->';

test('whatever is quoted stays in its table cell, as text or as one code span', () => {
  const pieces = fc.constantFrom(...'`|\\*_[]()<>&#!~ a1\n'.split(''), '<b>', '&amp;', '\\|');
  fc.assert(
    fc.property(
      fc.array(pieces).map((parts) => `a${parts.join('')}a`),
      (raw) => {
        const cells = markdown
          .parse(table(['x', 'y', 'z'], [[text(raw), code(raw), 'end']]), {})
          .filter(({ type }) => type === 'inline');
        const shown = cells
          .slice(3)
          .map(({ children }) => children?.map(({ type, content }) => [type, content.replaceAll('\u2060', '')]));
        expect(shown).toEqual([[['text', printable(raw)]], [['code_inline', printable(raw)]], [['text', 'end']]]);
      },
    ),
    { seed: 2, numRuns: 500 },
  );
});

test('hostile upstream text pings nobody and drives nothing, in a report or the terminal', async () => {
  const claims = {
    motto: {
      value: 'calm',
      evidence: [
        { file: 'motto.txt', match: '^(.+)$' },
        { file: 'other.txt', match: '^(.+)$' },
      ],
    },
  };
  const { upstream, project } = retriesStory({ claims });
  upstream.commit({ 'motto.txt': 'calm', 'other.txt': 'calm' });
  await project.check();
  upstream.commit({ 'motto.txt': `::error::${HOSTILE}` });
  const { stdout } = await project.run(['check']);
  expect(stdout).toContain('@someone closes #1');
  expect(stdout).not.toContain('\u001b');
  expect(stdout).not.toMatch(/^\s*::|##\[/m);

  for (const name of [project.reports()[1] ?? '', 'reports/widget/README.md']) {
    const html = markdown.render(project.files()[name] ?? '');
    expect(html).toContain('@someone closes #1 &lt;img');
    expect(html.replace(/<code>.*?<\/code>/g, '')).not.toMatch(/@someone|#1\b|<img|x\.example"|<!--/);
  }
});

test('a value that starts with two colons is shown as it is, unless a runner could take it for a command', () => {
  expect(['::', '::1', '::error::a', ' ::add-mask a', '::endgroup'].map(printable)).toEqual([
    '::',
    '::1',
    ': :error::a',
    ' : :add-mask a',
    ': :endgroup',
  ]);
});
