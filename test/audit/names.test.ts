import { expect, test } from 'vitest';
import { TestUpstream } from '../support/upstream.js';
import { auditDetected, foundOn, pagesOf } from './story.js';

const cli = (more: string) => `import argparse, os
parser = argparse.ArgumentParser()
parser.add_argument("--allowed-hosts")
parser.add_argument("--log-format", choices=["plain", "json"])
parser.add_argument("--author")
parser.add_argument("--pin-runtime", action="store_true")
${more}
authors = []
os.environ.get("WIDGET_CACHE_DIR")
os.environ.get("WIDGET_TRASH_DELAY")
os.environ.get("WIDGET_ENABLE_SIGNING")
QUEUE_LIMIT = os.environ.get("WIDGET_QUEUE_LIMIT")
FIELDS = ["bytes_sent", "files_changed", "total_duration"]
`;

const table = (properties: object) => ({ type: 'object', properties, additionalProperties: false });
const schema = table({
  'cache-keys': { type: 'array' },
  net: table({ max_retries: { type: 'integer' }, compress: { type: 'boolean' }, mode: { enum: ['fast', 'safe'] } }),
  labels: { type: 'object', additionalProperties: { type: 'string' } },
});

const fence = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\``;
const rows = (...names: string[]) =>
  `| Field | Meaning |\n|---|---|\n${names.map((name) => `| \`${name}\` | A thing. |`).join('\n')}`;

const CASES = [
  ['Pass `--allowed-hosts` or `--no-pin-runtime`.', ''],
  ['Pass `--alowed-hosts` to limit them.', 'proven unknown-name --alowed-hosts'],
  ['Pass `--burst-limit` to slow it.', 'proven unknown-name --burst-limit'],
  ['Run `widget --quantum-leap`.', 'proven unknown-name --quantum-leap'],
  ['Set `WIDGET_SIGNING` to sign.', 'proven unknown-name WIDGET_SIGNING'],
  [rows('WIDGET_CACHE_DIR', 'WIDGET_ENABLE_SIGNING', 'TRASH_DELAY', 'HTTPS_PROXY'), 'proven unknown-name TRASH_DELAY'],
  [rows('bytes_sent', 'total_duration', 'changed_files'), 'proven unknown-name changed_files'],
  ['Set `cache-key` for that.', 'proven unknown-name cache-key'],
  ['Raise `net.max_retires` for that.', 'proven unknown-name net.max_retires'],
  ['Pass `--alowed-hosts` with `--legacy-proxy`.', 'proven unknown-name --alowed-hosts'],
  [fence('sh', 'widget --alowed-hosts a\nnpm ci --legacy-peer-deps'), 'proven bad-example --alowed-hosts'],
  ['Call `drain_queue()` first.', 'proven unknown-name drain_queue'],
  ['Each item is passed via `--build-option`.', 'suspected unknown-name --build-option'],
  ['It installs `drain-queue` first.', ''],
  ['The `QueueDrainer` notices new jobs.', 'suspected unknown-name QueueDrainer'],
  ['The `QueueDrainer` makes a call to the store.', 'suspected unknown-name QueueDrainer'],
  ['Add `CacheKey` objects of your own.', 'suspected unknown-name CacheKey'],
  ['Extend the `QueueDrainer` class.', 'proven unknown-name QueueDrainer'],
  ['The `queue-tools` library drains it.\n\nExtend the `QueueDrainer` class.', ''],
  ['See `Net.MaxRetry` for that.', 'suspected unknown-name Net.MaxRetry'],
  ['See [`Net.MaxRetry`](https://example.invalid/net#Net.MaxRetry).', ''],
  ['Unimplemented: `widget --quantum-leap`.', 'suspected unknown-name --quantum-leap'],
  ['## Not supported\n\n- `--burst-limit`: slows it.', 'suspected unknown-name --burst-limit'],
  ['Pass `--log-fromat` to choose.', 'proven unknown-name --log-fromat'],
  [fence('sh', 'widget --log-formt json\nwidget --log-format plain'), 'proven bad-example --log-formt'],
  ['For versions lower than 0.9, define `drain_queue()`.', ''],
  [rows('--allowed-hosts', '--log-format', '--pin-runtime', '--quantum-leap'), 'suspected unknown-name --quantum-leap'],
  [
    fence('sh', 'widget --quantum-leap --warp-factor 9'),
    'suspected bad-example --quantum-leap; suspected bad-example --warp-factor',
  ],
  ['Pass `--author/--auhtor`.', 'proven unknown-name --auhtor'],
  [rows('--author/--auhtor'), 'proven unknown-name --auhtor'],
  [fence('sh', "widget \\  # it's the old way\n  --auhtor me  # who it was"), 'proven bad-example --auhtor'],
  [fence('yaml', 'cahce-keys: []'), 'proven bad-example cahce-keys'],
  [fence('yaml', 'net:\n  max_retries: 2\n  max_retires: 3'), 'proven bad-example max_retires'],
  [fence('toml', '[net]\nmode = "fast"\n[net.compress]'), 'proven bad-example compress'],
  [fence('yaml', 'net:\n  max-retries: 2'), 'proven bad-example max-retries'],
  [`## Integrating with Gadget\n\n${fence('yaml', 'net:\n  max-retries: 2')}`, ''],
  [fence('yaml', 'url: x\nuser: y\ncache_keys: []'), ''],
  ['`net.mode` can be `fast`, `safe` or `eager`.', 'proven listed-value eager'],
  ['The engine can be `fast`, `safe` or `eager`.', ''],
  ['## `WIDGET_CACHE_DIR`\n\n## `QUEUE_LIMIT=<n>`', 'proven unknown-name QUEUE_LIMIT'],
  [fence('yaml', '# Deprecated.\nlabels: {}\n\nnet:\n  max_retires: 3'), 'proven bad-example max_retires'],
  [fence('yaml', 'net:\n  mode: fast\n  # Deprecated.\n  max_retires: 3'), ''],

  [fence('sh', 'widget --log-format json \\\n  --runtime-pin'), 'proven bad-example --runtime-pin'],
  [fence('console', '$ widget --authors me\n--nothing-like-it'), 'proven bad-example --authors'],
  [fence('sh', 'widget --log-format=xml'), 'proven bad-example --log-format'],
  [fence('toml', '[net]\nmax_retires = 3'), 'proven bad-example max_retires'],
  [fence('toml', '[tool.widget]\ncache_keys = ["a"]'), 'proven bad-example cache_keys'],
  [fence('yaml', 'net:\n  compress: 3\n  mode: quick'), 'proven bad-example compress; proven bad-example mode'],
  [fence('json', '{\n  "net": {\n    "mode": "safe",\n    "compres": true\n  }\n}'), 'proven bad-example compres'],

  [fence('sh', 'curl --allowed-host x | widget --author me -- --allow-hosts'), ''],
  [fence('sh', 'git widget --pin-runtimes'), 'proven bad-example --pin-runtimes'],
  [fence('sh', 'git log --allowed-hosts a --log-format plain --pin-runtime --author me --author-date'), ''],
  [fence('sh', 'docker run --rm acme/widget:1 \\\n  --alowed-hosts a'), 'proven bad-example --alowed-hosts'],
  [fence('sh', 'docker exec widget ls --authors\nkubectl run widget --authors=a'), ''],
  [fence('dockerfile', 'RUN --burst-limit=3 make'), ''],
  ['Run `widget --allowed-hosts-file list.txt`.', ''],
  ['It streams with `--extra-allowed-hosts`.', ''],
  ["Docker's `--log-formats` does the same.", ''],
  [fence('yaml', 'services:\n  web:\n    max_retires: 3\n    restart_policy: always'), ''],
  [fence('yaml', 'labels:\n  max_retires: x\nnet:\n  mode: <mode>\n  compress: true'), ''],
  ['Run `widget --my-allowed-hosts`, with `WIDGET_YOUR_TOKEN`.', ''],
  ['`--burst-limit` was removed in 0.9.', ''],
  ['## Migrating from 0.x\n\n### Flags\n\nDrop `--burst-limit`.', ''],
  ['Set `AWS_CACHE_DIR` and `NODE_OPTIONS`.', ''],
];

test('names and examples that the source does not have', async () => {
  const old =
    'parser.add_argument("--burst-limit")\ndef drain_queue():\n    run("make", "--build-option")\nclass QueueDrainer: pass';
  const upstream = new TestUpstream({
    'widget/cli.py': cli(old),
    'widget.schema.json': JSON.stringify(schema),
    ...pagesOf(CASES),
  });
  upstream.commit({ 'widget/cli.py': null, 'widget/main.py': cli(old) }, 'Move the command');
  const renaming = upstream.commit({ 'widget/main.py': cli('parser.add_argument("--rate-limit")') });
  upstream.commit({ 'CHANGELOG.md': '`--burst-limit` is now `--rate-limit`.\n' });
  const { findings, problems } = await auditDetected(upstream);

  expect(problems).toEqual([]);
  expect(foundOn(CASES, findings, (each) => `${each.confidence} ${each.kind} ${each.subject}`)).toEqual(CASES);
  expect(findings.find(({ subject }) => subject === '--burst-limit')).toMatchObject({
    summary: expect.stringContaining('It has --rate-limit.'),
    commit: renaming,
    against: { where: 'widget/main.py', line: 7 },
  });
  expect(findings.find(({ subject }) => subject === '--runtime-pin')).toMatchObject({
    summary: expect.stringContaining('It has --pin-runtime.'),
    docs: { line: 5 },
  });
});

test.each([
  ['def drain_backlog_now(): pass', 'drain_backlog_now'],
  ['backlog = []', undefined],
])('after `%s` took the place of a name of two words, the hint is %s', async (replacement, hint) => {
  const upstream = new TestUpstream({
    'a.py': 'def drain_backlog(): pass\n',
    'docs/a.md': '# A\n\nCall `drain_backlog()`.\n',
  });
  upstream.commit({ 'a.py': `${replacement}\n` });
  const { findings } = await auditDetected(upstream);
  expect(findings.map(({ summary }) => /It has (\w+)/.exec(summary)?.[1])).toEqual([hint]);
});

test('a removal proves nothing of a name that the page took up later', async () => {
  const upstream = new TestUpstream({ 'a.py': 'option("snake_case")\n', 'docs/a.md': '# A\n' });
  upstream.commit({ 'a.py': 'option()\n' });
  upstream.commit({ 'docs/a.md': '# A\n\nNames are in `snake_case`.\n' });
  expect((await auditDetected(upstream)).findings).toMatchObject([{ confidence: 'suspected' }]);
});

test.each(['WIDGET', 'WIDGET_PROXY'])(
  'variables that a program makes out of %s and its keys are no finding',
  async (prefix) => {
    const upstream = new TestUpstream({
      'main.py': `import os\nOPTIONS = {"cache_dir": 1, "log_level": 2}\nos.environ.get("${prefix}_" + name.upper())\nos.environ.get("${prefix}_LOG_LEVELS")\n`,
      'docs/a.md': `# A\n\nSet \`${prefix}_LOG_LEVEL\`.\n`,
    });
    expect((await auditDetected(upstream)).findings).toEqual([]);
  },
);

test('an identifier that left as a dependency came is no finding, in any language', async () => {
  const lists = {
    canRewind: 'composer.json',
    canFlush: 'widget.gemspec',
    canSkip: 'core/pom.xml',
    canPeek: 'package.json',
  };
  const names = Object.keys(lists);
  const code = (from: number) => ({
    'src/Body.php': `<?php\n${names
      .slice(from)
      .map((name) => `function ${name}() {}\n`)
      .join('')}echo 1;\n`,
  });
  const cases = names.map((name) => [`Call \`${name}()\`.`, name === 'canPeek' ? 'proven canPeek' : '']);
  const upstream = new TestUpstream({ ...code(0), ...pagesOf(cases), 'package.json': '{\n"version": "1.0.0"\n}\n' });
  for (const [index, name] of names.entries())
    upstream.commit({
      ...code(index + 1),
      [lists[name]]: name === 'canPeek' ? '{\n"version": "1.1.0"\n}\n' : 'streams',
    });
  expect(foundOn(cases, (await auditDetected(upstream)).findings)).toEqual(cases);
});

test('the notes of a piece of work need not be true of the version, nor the pages of a folder that is mostly such', async () => {
  const notes = ['a-plan', 'b-design', 'c-prd', 'd-postmortem', 'protocol', 'params'].map((name) => `work/${name}`);
  const pages = [...notes, 'queue-plan', 'usage'].map((name) => [`docs/${name}.md`, '# A\n\nCall `drain_queue()`.\n']);
  const upstream = new TestUpstream({ 'a.py': 'def drain_queue(): pass\n', ...Object.fromEntries(pages) });
  upstream.commit({ 'a.py': 'def stop(): pass\n' });
  expect((await auditDetected(upstream)).findings.map(({ page }) => page)).toEqual(['usage.md']);
});

test('a fault is reported on each page that has it written, and not on one that includes it', async () => {
  const text = '= A\n\nCall `drain_queue()`.\n';
  const upstream = new TestUpstream({
    'a.py': 'def drain_queue(): pass\n',
    'docs/all.adoc': '= All\n\ninclude::queue.adoc[]\n',
    'docs/queue.adoc': text,
    'docs/twin.adoc': text,
  });
  upstream.commit({ 'a.py': 'def stop(): pass\n' });
  expect((await auditDetected(upstream)).findings.map(({ page }) => page)).toEqual(['queue.adoc', 'twin.adoc']);
});

test("a flag that a program makes out of a plugin's name and its option is no finding", async () => {
  const upstream = new TestUpstream({
    'main.py': 'import argparse\nargparse.ArgumentParser().add_argument("--disk-max-age")\n',
    'docs/a.md': '# A\n\nRun `widget --disk-max-age 3`.\n',
  });
  upstream.commit({ 'main.py': 'PLUGINS = {"disk": ["max_age"]}\nadd("--" + plugin + "-" + option)\n' });
  expect((await auditDetected(upstream)).findings).toEqual([]);
});

test.each([
  [14, 'proven'],
  [15, 'suspected'],
])('of %i functions that the code has lost, each is %s', async (count, confidence) => {
  const names = [...'abcdefghijklmno'].slice(0, count).map((letter) => `drain_${letter}_queue`);
  const upstream = new TestUpstream({
    'a.py': names.map((name) => `def ${name}(): pass\n`).join(''),
    ...pagesOf(names.map((name) => [`Call \`${name}()\`.`])),
  });
  upstream.commit({ 'a.py': 'def stop(): pass\n' });
  const { findings } = await auditDetected(upstream);
  expect(findings.map((each) => each.confidence)).toEqual(names.map(() => confidence));
});

test('a name that came with its docs stays proven gone after more than 400 changes to files of code', async () => {
  const files = (text: string) => Object.fromEntries(Array.from({ length: 410 }, (_, index) => [`m${index}.py`, text]));
  const upstream = new TestUpstream({ 'a.py': '', ...files('') });
  upstream.commit({ 'a.py': 'def drain_queue(): pass\n', 'docs/a.md': '# A\n\n## `drain_queue()`\n' });
  const removal = upstream.commit({ 'a.py': 'pass\n' });
  for (let index = 0; index < 16; index++) upstream.commit(index === 15 ? files('pass\n') : { 'm0.py': `${index}` });
  expect((await auditDetected(upstream)).findings).toMatchObject([{ confidence: 'proven', commit: removal }]);
});

test.each([
  ['empty commits', () => ({})],
  ['commits to other code', (index: number) => ({ 'other.py': `COUNT = ${index}\n` })],
])('a name that lived for one commit stays proven gone after 20 %s', async (_, edit) => {
  const upstream = new TestUpstream({ 'cli.py': cli('') });
  upstream.commit({
    'cli.py': cli('parser.add_argument("--burst-limit")'),
    'docs/a.md': '# A\n\nPass `--burst-limit`.',
  });
  const removal = upstream.commit({ 'cli.py': cli('') });
  for (let index = 0; index < 20; index++) upstream.commit(edit(index));
  expect((await auditDetected(upstream)).findings).toMatchObject([
    { subject: '--burst-limit', confidence: 'proven', commit: removal },
  ]);
});

test("a key that the code only looked up in some object may be another program's", async () => {
  const cases = [
    ['Add `keepWarm` to the attributes.', 'suspected keepWarm'],
    ['Set `drainFirst` to empty it.', 'proven drainFirst'],
    ['## `WGTWRN002`', 'proven WGTWRN002'],
  ];
  const code = 'a = disk.spec.attributes["keepWarm"]\nb = self.config["drainFirst"]\n\nwarn("WGTWRN002")\n';
  const upstream = new TestUpstream({ 'a.py': code, ...pagesOf(cases) });
  upstream.commit({ 'a.py': 'pass\n' });
  expect(foundOn(cases, (await auditDetected(upstream)).findings)).toEqual(cases);
});
