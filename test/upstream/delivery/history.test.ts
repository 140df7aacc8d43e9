import fc from 'fast-check';
import { expect, test } from 'vitest';
import { History } from '../../../src/upstream/delivery/history.js';
import { git } from '../../support/git.js';
import { TestUpstream } from '../../support/upstream.js';

const graphs = fc.array(fc.array(fc.nat(5), { maxLength: 3 }), { minLength: 10, maxLength: 40, size: 'max' });

test('ancestry is right in any tangle of branches and merges', async () => {
  const check = async (graph) => {
    const parents = graph.map((steps, index) =>
      [...new Set(steps.map((step) => index - 1 - step))].filter((parent) => parent >= 0),
    );
    const ancestors = [];
    for (const [index, own] of parents.entries())
      ancestors.push(new Set([index, ...own.flatMap((parent) => [...ancestors[parent]])]));
    const upstream = new TestUpstream();
    const input = parents.map((own, index) => {
      const links = own.map((parent, place) => `${place === 0 ? 'from' : 'merge'} :${parent + 1}\n`).join('');
      return `commit refs/heads/${index}\nmark :${index + 1}\ncommitter T <t@example.invalid> 1 +0000\ndata <<E\n${index}\nE\n${links}\n`;
    });
    git(upstream.folder, ['fast-import'], { input: input.join('') });
    const { repository } = await upstream.open();
    const { branches } = await repository.refs();
    const history = await History.read(
      repository,
      [2, 1, 5].map((back) => branches.get(String(graph.length - back))),
    );
    const pairs = history.commits.flatMap((older) => history.commits.map((newer) => [older, newer]));
    expect(pairs.map(([older, newer]) => history.precedes(older, newer))).toEqual(
      pairs.map(([older, newer]) => ancestors[newer.subject].has(Number(older.subject))),
    );
  };
  await fc.assert(fc.asyncProperty(graphs, check), { seed: 1, numRuns: 20 });
});
