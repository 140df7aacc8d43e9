import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sourceSettings } from '../../src/settings/read-source.js';
import { readFiles } from '../support/folder.js';
import { TestUpstream } from '../support/upstream.js';

const FIXTURES = join(import.meta.dirname, '../fixtures/settings');
const sources = readdirSync(FIXTURES).flatMap((folder) =>
  Object.entries(readFiles(join(FIXTURES, folder)))
    .filter(([path]) => /\.(py|[jt]s|rs|go)$/.test(path))
    .map(([path, text]) => [`${folder}/${path}`, text]),
);

async function settingsIn(files) {
  const origin = new TestUpstream(files);
  return sourceSettings(await origin.open(), { auto: true }, origin.head());
}

test('no reader fails on code whose words were dropped, doubled or swapped', async () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.option(fc.nat())), { minLength: 1, maxLength: 6 });
  const samples = fc.sample(edits, { seed: 1, numRuns: sources.length * 3 });
  const files = samples.map((sample, index) => {
    const [path, text] = sources[index % sources.length];
    const tokens = text.match(/\w+|\W/g);
    for (const [place, other] of sample)
      tokens[place % tokens.length] = other === null ? '' : tokens[other % tokens.length];
    return [`copy${Math.floor(index / sources.length)}/${path}`, tokens.join('')];
  });
  expect(JSON.stringify(await settingsIn(Object.fromEntries(files)))).toContain('--port');
});

test('names that lead in circles or double each other, and deep nesting, give an unknown default', async () => {
  const doubling = Array.from({ length: 60 }, (_, index) => `A${index + 1} = A${index} + A${index}`).join('\n');
  const found = await settingsIn({
    'a.py': `import os\nfrom b import B\nA0 = 1\n${doubling}\nos.getenv("DOUBLED", A60)\nos.getenv("CIRCLE", B)\n`,
    'b.py': 'from c import B\nfrom c import *\n',
    'c.py': 'from b import B\nfrom b import *\n',
    'd.js': 'const f = (x) => f(x);\nconst o = { ...o };\nprocess.env.CALLS ?? f(1);\nprocess.env.HOLDS ?? o.a;\n',
    'e.js': `process.env.DEEP ?? ${'[\n'.repeat(20_000)}${']\n'.repeat(20_000)};\n`,
  });
  const text = JSON.stringify(found);
  for (const key of ['DOUBLED', 'CIRCLE', 'CALLS', 'HOLDS'])
    expect(text).toContain(`"key":"${key}","default":{"kind":"unknown"`);
});
