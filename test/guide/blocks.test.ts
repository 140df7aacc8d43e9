import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { block, brief, checkedWriter, retries, Writer } from './writer.js';

const write = { write: true };

test('--write keeps every other byte and the file mode, and a second one changes nothing', async () => {
  const writer = await checkedWriter();
  const template = '尝试 {{ claims.retries.value | plus: 1 }} 次\n{{ release.name }}, {{ checked }}';
  const text = (output: string) =>
    `\ufeff---\na: 1\n---\n标题  \n\n${block(template, output)}\n\t末尾`.replaceAll('\n', '\r\n');
  const path = join(writer.folder, 'guides/a.md');
  expect((await writer.review(text('old\n'))).blocks).toEqual([{ file: 'guides/a.md', line: 6, status: 'outdated' }]);
  expect(writer.text()).toBe(text('old\n'));

  chmodSync(path, 0o664);
  expect((await writer.guide(write)).written).toEqual(['guides/a.md']);
  expect(writer.text()).toBe(text('\n尝试 3 次\nv1.0.0, 2026-01-01\n\n'));
  const { mode, ino } = statSync(path);
  expect(mode & 0o777).toBe(0o664);
  expect(await writer.guide(write)).toMatchObject({ written: [], blocks: [{ status: 'current' }] });
  expect(statSync(path).ino).toBe(ino);
});

test('a guide that is a link stays one', async () => {
  const writer = await checkedWriter();
  writer.save({ 'real.md': block('{{ repo }}'), 'guides/b.md': '' });
  symlinkSync('../real.md', join(writer.folder, 'guides/a.md'));
  await writer.guide(write);
  expect(lstatSync(join(writer.folder, 'guides/a.md')).isSymbolicLink()).toBe(true);
  expect(writer.text('real.md')).toContain('\nacme/widget\n');
});

test('the ready blocks hold the grid and the tracked items, and name their commits', async () => {
  const writer = await checkedWriter();
  const ready = (name: string) => `<!-- stilltrue:begin ${name} -->\n<!-- stilltrue:end -->\n`;
  const result = await writer.review(
    `${ready('claims')}${ready('tracked')}<!-- rests-on: retries = 1 -->\nLast`,
    write,
  );
  expect(writer.text()).toContain('| `retries` | ✓ holds | ✓ holds |');
  expect(writer.text()).toMatch(/It does not resume \| open \|/);
  expect(writer.text()).toContain(`v1.0.0 (pinned, latest) at \`${writer.upstream.head().slice(0, 8)}\``);
  expect(result.unbound).toEqual([]);
  expect(result.stale[0].line).toBe(writer.text().split('\n').length);
});

test.each(['  ', '> '])('a block in a list or quotation (%j) stays in it', async (indent) => {
  const writer = await checkedWriter();
  const nested = (output: string) =>
    `- Item\n\n${block('a\n\n{{ tracked[12].state }}', output)
      .replace(/^(?=[\s\S])/gm, indent)
      .replace(/ +$/gm, '')}`;
  await writer.review(nested(''), write);
  expect(writer.text()).toBe(nested('\na\n\nopen\n\n'));
  expect((await writer.guide(write)).written).toEqual([]);
});

test('upstream text stays text, and cannot close its block', async () => {
  const writer = new Writer();
  const title = '`a` | <b>\n<!-- stilltrue:end -->\n{{ repo }} [x](y)';
  writer.tracker({ number: 12, title, state: 'OPEN', labels: [{ name: '<!-- stilltrue:end -->' }] });
  await writer.check();
  const template = '{{ tracked[12].title }}\n{% echo tracked[12].title %}\n{{ tracked[12].labels[0] | code }}';
  await writer.review(`${block(template)}Mine`, write);
  expect(writer.text()).toContain('\\`a\\` \\| &lt;b&gt; &lt;!-- stilltrue:end --&gt; {{ repo }} \\[x\\](y)');
  expect(writer.text().match(/<!-- stilltrue:end/g)).toHaveLength(1);
  expect((await writer.guide(write)).written).toEqual([]);
  await expect(writer.review(block('{{ tracked[12].labels[0] | raw }}'), write)).rejects.toThrow('a.md:1: the output');
});

test.each([
  '{{ claims.retries.value | plus: 1 }}',
  '{% if claims.retries.verdict == "holds" %}yes{% else %}no{% endif %}',
  '{{ claims.retries.value | default: 2 }}',
  '{{ tracked_list | where: "state", "open" | size }}',
  '{% unless tracked[12].in.release %}not yet{% endunless %}',
  '{{ release.commit }}',
])('%s keeps its output while its fact is unknown', async (template) => {
  const writer = new Writer({ release: 'v9.0.0', issues: 'none' });
  await writer.check();
  const result = await writer.review(block(template, 'old\n'), write);
  expect(result).toMatchObject({ stale: [], unchecked: [{ line: 1 }], blocks: [{ status: 'kept' }], written: [] });
});

test('a template can ask whether a fact is known, and show that it is not', async () => {
  const writer = new Writer({ release: 'v9.0.0' });
  await writer.check();
  await writer.review(
    block('{{ claims.retries.known }} {{ claims.retries.words }} {{ claims.retries.branch.known }}'),
    write,
  );
  expect(writer.text()).toContain('\nfalse ? unknown true\n');
});

test('a block whose value is gone is stale, and is not computed from nothing', async () => {
  const writer = new Writer();
  writer.upstream.commit({ 'src/config.ts': '' });
  await writer.check();
  const { stale, written } = await writer.review(block('{{ claims.retries.branch.value | plus: 1 }}'), write);
  expect(brief(stale)).toEqual(['guides/a.md:1 retries@branch: one value > no value']);
  expect(written).toEqual([]);
});

test.each([
  ['{{ claims.retrys.value }}', ':3: in this template: undefined variable: claims.retrys; did you mean retries?'],
  ['{{ 1 | plsu: 1 }}', ':3: in this template: undefined filter: plsu'],
  ['{{ repo.constructor }}', 'undefined variable'],
  ['{% if true %}', 'not closed'],
  ['{% include "package.json" %}', 'a template cannot read files'],
  ['{% render "./package.json" %}', 'a template cannot read files'],
  ['{{ claims.retries.value | plus: 1 }}', 'plus works on numbers, but got "many"'],
  ['{{ 1 | divided_by: 0 }}', 'divided_by works on numbers'],
  ['{% for i in (1..1000000000) %}{% endfor %}', 'limit exceeded'],
  ['{% assign r = (1..99999) %}{% for i in r %}{% for j in r %}{% endfor %}{% endfor %}', 'limit exceeded'],
  ['```', ':1: the output of this block'],
])('the template %s is refused, and no guide is written', async (template, message) => {
  const writer = await checkedWriter({}, retries('"many"'));
  writer.save({ 'guides/a.md': block('{{ repo }}'), 'guides/b.md': block(`Text\n${template}`) });
  const before = writer.files();
  await expect(writer.guide(write)).rejects.toThrow(message);
  expect(writer.files()).toEqual(before);
});
