import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { guidesOf, readGuide } from '../../src/guide/files.js';
import { judgeFacts } from '../../src/guide/judge.js';
import { SnapshotLookup } from '../../src/guide/lookup.js';
import { itemsIn } from '../../src/guide/mentions.js';
import { loadWatch } from '../../src/watch/load.js';
import { retries, Writer } from './writer.js';

const watch = await loadWatch('watches/zeroclaw.yml');
const { paths } = await guidesOf(watch);
const guides = await Promise.all(paths.map((path) => readGuide(path, basename(path))));

test('the guides bind only to claims and items of the shipped watch, and bind every item that they name', () => {
  const nothing = new SnapshotLookup(watch, {
    watch: '',
    repo: '',
    versions: [],
    claims: [],
    tracked: [],
    sections: {},
  });
  expect(guides.map(({ file }) => file)).toEqual(['zeroclaw.es.md', 'zeroclaw.md', 'zeroclaw.zh.md']);
  for (const guide of guides) {
    const facts = judgeFacts(guide, nothing).map(({ fact }) => fact);
    const named = itemsIn(guide.passages.map(({ text }) => text).join('\n'), watch.repo);
    expect(new Set(facts.flatMap((fact) => ('number' in fact ? fact.number : [])))).toEqual(new Set(named));
    for (const fact of facts.filter(({ about }) => about === 'value')) {
      expect(fact.stated).toBe('id' in fact && nothing.claims.get(fact.id)?.value);
    }
  }
});

test('the three languages rest on the same facts, paragraph by paragraph', () => {
  const [es, en, zh] = guides.map(({ bindings }) =>
    bindings.map(({ facts }) => facts.map(({ name, stated }) => `${name} = ${stated}`)),
  );
  expect(en.length).toBeGreaterThan(10);
  expect(es).toEqual(en);
  expect(zh).toEqual(en);
});

test('the cost table is computed from the rates, and follows the retry default', async () => {
  const writer = new Writer({ claims: { 'retries-default': { evidence: [{ file: 'src/*.ts', symbol: 'RETRIES' }] } } });
  for (const path of paths) {
    const text = readFileSync(path, 'utf8');
    writer.save({ [`guides/${basename(path)}`]: text.slice(text.lastIndexOf('<!-- stilltrue:begin')) });
  }
  const rows = (text: string) => text.match(/^\| (Claude|GPT).*/gm);
  const written = async () => {
    await writer.check();
    const { files } = await writer.guide({ write: true });
    for (const file of files)
      expect(writer.text(file)).toContain(writer.upstream.git('rev-parse', '--short=8', 'HEAD'));
    return files.map((file) => rows(writer.text(file)));
  };
  const threeAttempts = [
    '| Claude Haiku 4.5 | $0.70 | $3.50 | $0.084 | $0.252 |',
    '| GPT-5.6 Terra | $0.70 | $4.20 | $0.085 | $0.256 |',
    '| Claude Sonnet 4.6 | $2.10 | $10.50 | $0.252 | $0.756 |',
    '| Claude Opus 5 | $3.50 | $17.50 | $0.420 | $1.260 |',
  ];
  expect(await written()).toEqual(Array(3).fill(threeAttempts));

  writer.upstream.commit(retries(4));
  writer.upstream.tag('v1.1.0');
  writer.editWatch({ release: 'v1.1.0' });
  const totals = (await written()).map((table) => table?.map((row) => row.split(' ').at(-2)));
  expect(totals).toEqual(Array(3).fill(['$0.420', '$0.427', '$1.260', '$2.100']));
  expect(writer.text('guides/zeroclaw.md')).toContain('All attempts (5)');
});
