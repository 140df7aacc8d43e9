import { expect, test } from 'vitest';
import { tempFolder } from '../../support/folder.js';
import { tracker } from './fake-github.js';

const A = 'a'.repeat(40);
const issues = [
  {
    number: 1,
    title: 'Crash',
    state: 'CLOSED',
    stateReason: 'COMPLETED',
    labels: [{ name: 'p1' }, { name: 'bug' }],
    closedByPullRequestsReferences: [{ number: 2 }, { number: 3 }],
  },
];
const prs = [
  {
    number: 2,
    state: 'MERGED',
    mergedAt: '2025-02-01T00:00:00Z',
    mergeCommit: { oid: A },
    closingIssuesReferences: [],
  },
  { number: 3, state: 'CLOSED', mergedAt: null, mergeCommit: null },
];
const fromFile = (text) => tracker({ issues: `${tempFolder({ 'items.json': text })}/items.json` });
const pretty = (data) => JSON.stringify(data, null, 2);

test.each([
  ['one list', JSON.stringify([...issues, ...prs])],
  ['two lists, one appended to the other', `${JSON.stringify(issues)}\n${JSON.stringify(prs)}\n`],
  ['indented lists with a BOM and CRLF', `\ufeff${pretty(issues)}\n${pretty(prs)}`.replaceAll('\n', '\r\n')],
  ['an object of lists', pretty({ issues, prs })],
  ['an item a line', [...issues, ...prs].map((item) => JSON.stringify(item)).join('\n')],
])('reads %s', async (_, text) => {
  expect(await fromFile(text)(1, 2, 3, 4)).toMatchObject([
    {
      kind: 'issue',
      title: 'Crash',
      state: 'closed',
      stateReason: 'completed',
      labels: ['bug', 'p1'],
      closedBy: { pr: 2, commit: A },
    },
    { kind: 'pr', state: 'merged', mergeCommit: A },
    { kind: 'pr', state: 'closed' },
    'items.json does not list #4',
  ]);
});

test("a PR's own list of what it closes serves too, but not across repositories", async () => {
  const url = (path) => `https://github.com/${path}`;
  const ask = fromFile(
    pretty([
      { number: 1, state: 'CLOSED' },
      { number: 5, state: 'CLOSED', closedByPullRequestsReferences: [{ number: 2, url: url('other/fork/pull/2') }] },
      {
        ...prs[0],
        url: url('acme/widget/pull/2'),
        closingIssuesReferences: [{ number: 1, url: url('acme/widget/issues/1') }],
      },
    ]),
  );
  expect((await ask(1, 5)).map(({ closedBy }) => closedBy?.pr)).toEqual([2, undefined]);
});

test.each([
  ['', /items.json: the file is empty/],
  ['[\n{"number": 1', /items.json: line 2 is not valid JSON; write it with gh/],
  ['[{"number": 1}, {"title": "x"}]', /items.json: entry 2, number: /],
  ['[{"number": 1, "mergeCommit": {"oid": "--all"}}]', /entry 1, mergeCommit.oid: expected a full commit id/],
])('refuses %j', async (text, message) => {
  expect(await fromFile(text)(1)).toEqual([expect.stringMatching(message)]);
});
