import { expect, test } from 'vitest';
import { renderAudit } from '../../src/audit/terminal.js';
import { TestUpstream } from '../support/upstream.js';
import { auditDetected, auditStory, config, foundOn, pagesOf, reference } from './story.js';

const defaults = (values: Record<string, unknown>) => ({
  type: 'object',
  properties: Object.fromEntries(Object.entries(values).map(([key, value]) => [key, { default: value }])),
});
const table = (rows: Record<string, unknown>, first = 'Key') =>
  `| ${first} | Default |\n|---|---|\n${Object.entries(rows)
    .map(([key, value]) => `| \`${key}\` | \`${value}\` |`)
    .join('\n')}`;

const SOURCE = {
  'widget.schema.json': JSON.stringify({
    type: 'object',
    properties: {
      ...defaults({ tracing: false, name: 'widget', bump_policy: 'minor', major: true, idle_time: '90s' }).properties,
      file_endings: { default: ['py', '.rc'] },
      title_style: { default: 'bold green' },
      tools_dir: { default: '{home}/tools' },
      watch_globs: { default: ['a.{js,ts}'] },
      mail: defaults({ enabled: true, sender: 'bot', port: 25, retries: 2 }),
      chat: defaults({ enabled: false, room: 'ops', retries: 2, colour: 'red' }),
      pool: defaults({ spare_jobs: 9 }),
      pools: { type: 'object', additionalProperties: defaults({ spare_jobs: 3 }) },
      store: { type: 'object', properties: { redis: defaults({ endpoints: '127.0.0.1:6379' }) } },
    },
  }),
  'cli.py':
    'import argparse, os\np = argparse.ArgumentParser()\np.add_argument("-w", "--workers", type=int, default=4)\nos.environ.get("WIDGET_PORT", "8000")\n',
};

const CASES = [
  ['`-w, --workers <n>`\n\n: How many. Default: 2.', 'proven --workers'],
  ['- `--workers <n>` - How many. **Default:** *2*.', 'proven --workers'],
  ['## `WIDGET_PORT=<port>`\n\nWhere it listens.\n\nDefaults to 80.', 'proven WIDGET_PORT'],
  ['* **idle_time** Defaults to **2** (seconds)', 'proven idle_time'],
  ['`idle_time`, the longest pause (Defaults 100s)', 'proven idle_time'],
  ['## `idle_time`\n\nDer Standardwert ist hier 30s.', ''],
  ['`tracing` defaults to `"verbose"`.', 'suspected tracing'],
  ['`major` defaults to `"enabled"`.', ''],
  [`## \`[store.redis]\`\n\n${table({ room: 'a', colour: 'red', retries: 2 })}`, ''],
  ['## `tracing`\n\nIf it is not enabled (the default), nothing is sent.', ''],
  ['## `idle_time`\n\n_Optional, Default=1m_', 'proven idle_time'],
  ['## `idle_time`\n\n_Optional, Default=1m30s_', ''],
  ['## `bump_policy`\n\n| Name | Value |\n|---|---|\n| Default | `patch` |', 'proven bump_policy'],
  ['- `bump_policy`: what to bump.\n  - Type: text\n  - Default: `"patch"`', 'proven bump_policy'],
  ['```toml\n[mail]\n# Where to connect. Default: 587\nport = 465\n```', 'proven mail.port'],
  [
    '```yaml\n[ enabled: <boolean> | default = false ]\n[ sender: <string> | default = bot ]\n```',
    'proven mail.enabled',
  ],
  [table({ enabled: true, room: 'ops', colour: 'red' }), 'proven chat.enabled'],
  [table({ enabled: true, sender: 'bot' }), ''],
  [table({ room: 'lobby', colour: 'red', selector: 'all' }), 'suspected room; suspected selector'],
  ['`file_endings` defaults to `[".py", ".rc"]`.', 'proven file_endings'],
  ['`file_endings` defaults to `[".rc", "py"]`.', ''],
  ['`title_style` defaults to `"bold blue"`.', 'proven title_style'],
  ['`title_style` defaults to `the usual one`.', 'suspected title_style'],
  ['`pool.spare_jobs` defaults to 3.', ''],
  ['`pool.spare_jobs` defaults to 5.', 'suspected pool.spare_jobs'],
  ['`tools_dir` defaults to `widget/tools`.', ''],
  ['`watch_globs` defaults to `["a.js", "a.ts"]`.', ''],
  [
    table({ sender: 'me', port: 26, retries: 3, enabled: true }),
    'suspected mail.sender; suspected mail.port; suspected mail.retries',
  ],
  ['## `idle_time`\n\nIf set to 0, it defaults to 5s.', 'suspected idle_time'],

  ['`bump_policy` defaults to `minor-only`.', ''],
  ['Make sure that `WIDGET_PORT` is 80.', ''],

  // These rows belong to an owner whose settings were not read.
  [table({ average: 0, burst: 1, 'redis.endpoints': 'localhost:6379' }), ''],
  [table({ metrics: true, tracing: true }), ''],
  [`## \`bump_policy\`\n\n${table({ major: false, idle_time: '5s' }, 'Condition')}`, ''],
  ['## `bump_policy`\n\nThe default `name` value is shown first.', ''],
];

test('defaults wherever docs state them, and whose they are', async () => {
  const rst = 'Options\n=======\n\n.. option:: --workers <n>\n\n   How many.\n\n   :Default: ``8``\n';
  const { findings } = await auditDetected(new TestUpstream({ ...SOURCE, ...pagesOf(CASES), 'docs/options.rst': rst }));
  expect(foundOn(CASES, findings)).toEqual(CASES);
  expect(findings.filter(({ page }) => page === 'options.rst')).toMatchObject([
    { confidence: 'proven', docs: { value: '8' } },
  ]);
});

test('history settles a doubt, and names the commit that left the docs behind', async () => {
  const { upstream, run } = auditStory({ 'docs/a.md': '# A\n\nThe tool takes `max_workers` (default 1).\n' });
  const four = config()['src/config.rs'];
  expect((await run()).findings).toMatchObject([{ confidence: 'suspected' }]);
  upstream.commit({ 'src/config.rs': four.replace('u32 { 4 }', 'u32 { 1 }') });
  const parting = upstream.commit({ 'src/config.rs': four });
  upstream.commit({ 'src/config.rs': `// The settings.\n${four}` });
  expect((await run('main')).findings).toMatchObject([{ confidence: 'proven', commit: parting }]);
});

test('defaults that no reader knows are held against the file that the page agrees with', async () => {
  const code = (retries: number) => ({
    'lib/pool.rb': `def initialize(size: 5, idle_secs: 30, lazy: true, name: "pool", retries: ${retries}, depth: 2)\nend\n`,
    'lib/other.rb': 'depth = 9\nwidth = 7\n',
  });
  const right = { size: 5, idle_secs: 30, lazy: true, name: 'pool' };
  const cases = [
    [table({ ...right, retries: 3 }), 'proven retries'],
    [table({ ...right, depth: 4, width: 8 }), 'suspected depth'],
    [table({ size: 5, depth: 4, retries: 6 }), ''],
  ];
  const upstream = new TestUpstream({ ...code(3), ...pagesOf(cases) });
  upstream.commit(code(1));
  const { findings, coverage } = await auditDetected(upstream);
  expect(foundOn(cases, findings)).toEqual(cases);
  expect(coverage).toMatchObject({ statements: 10, agreeing: 8, stated: 14 });
});

test('a derived default that the program replaces is no finding', async () => {
  const upstream = new TestUpstream({
    'src/settings.rs': `
#[derive(Deserialize)]
pub struct Settings { #[serde(default)] pub keys: Keys }
#[derive(Deserialize, Default)]
pub struct Keys { pub scroll_exits: bool }
fn load() -> Settings { Config::builder().set_default("keys.scroll_exits", true)?.build()?.try_deserialize() }
`,
    'docs/a.md': '# A\n\n`keys.scroll_exits` defaults to `true`.\n',
  });
  expect((await auditDetected(upstream)).findings).toEqual([]);
});

test("a reference whose keys start with a table above the source's root is still compared", async () => {
  const page = reference('5', 'Keeps jobs.')
    ['docs/reference.md'].replaceAll('## `', '## `editor.')
    .replace('`true`', '`false`');
  const { findings } = await auditStory({ 'docs/reference.md': page }).run();
  expect(findings.map(({ confidence, subject }) => `${confidence} ${subject}`)).toEqual([
    'proven editor.net.max_retries',
    'proven editor.queue.persist_jobs',
  ]);
});

test('an audit leads with how much it compared', async () => {
  const result = await auditStory(reference('5')).run();
  expect(result.coverage).toMatchObject({ statements: 3, agreeing: 2 });
  expect(renderAudit(result).split('\n')[0]).toContain('3 of 3 stated defaults compared, and 2 agreed.');
});

test('a reference page and no source is no clean audit', async () => {
  const { project } = auditStory({}, { settings: { page: 'reference.md' } });
  const { status, stdout } = await project.run(['audit']);
  expect(status).toBe(3);
  expect(stdout.split('\n')[0]).toContain('No default was compared, though the docs state 3.');
  expect(stdout).not.toContain('0 proven');
});

test.each([
  ['--no-cache', []],
  ['--no-color', ['--cache']],
])('a switch beside %s is held to be off by default: %j', async (other, subjects) => {
  const upstream = new TestUpstream({
    'cli.py': `import argparse\np = argparse.ArgumentParser()\np.add_argument("--cache", action="store_true")\np.add_argument("${other}", action="store_false")\n`,
    'docs/a.md': '# A\n\n`--cache` defaults to `true`.\n',
  });
  expect((await auditDetected(upstream)).findings.map(({ subject }) => subject)).toEqual(subjects);
});

test("a default is held against a function's parameter, and against a constant that is called a default", async () => {
  const cases = [
    ['## `Pool`\n\n- `size`: how many. Default: 8.\n- `lazy`: Default: `True`.', 'proven size'],
    ['## `drain(size)`\n\n- `size`: how many. Default: 2.', ''],
    ['## Elsewhere\n\n- `size`: how many. Default: 8.', ''],
    ['`max_idle` defaults to 7.', 'suspected max_idle'],
  ];
  const code =
    'DEFAULT_MAX_IDLE = 9\nclass Pool:\n    def __init__(\n        self,\n        size: int = 4,\n        lazy=True,\n    ): pass\ndef drain(size=2): pass\n';
  const { findings, coverage } = await auditDetected(new TestUpstream({ 'pool.py': code, ...pagesOf(cases) }));
  expect(foundOn(cases, findings)).toEqual(cases);
  expect(coverage).toMatchObject({
    stated: 5,
    statements: 4,
    agreeing: 2,
    uncompared: [{ page: 'p2.md', name: 'size' }],
  });
});

test('a dict of defaults that is given to configparser is compared', async () => {
  const upstream = new TestUpstream({
    'app.py': 'import configparser\nc = configparser.ConfigParser()\nc.read_dict({"net": {"poll_interval": "5"}})\n',
    'docs/a.md': '# A\n\n* **poll_interval** Defaults to **2** (seconds)\n',
  });
  expect((await auditDetected(upstream)).findings).toMatchObject([{ confidence: 'proven', against: { value: '5' } }]);
});

test.each([
  [9, 0],
  [10, 3],
])('with 3 defaults compared and %i not, each has its reason and the exit status is %i', async (count, status) => {
  const lines = Array.from({ length: count - 1 }, (_, index) => `\`size_${index}\` defaults to 2.`);
  const { project } = auditStory({ 'docs/a.md': `# A\n\n${lines.join('\n\n')}\n\nIt waits (default: 3).\n` });
  const run = await project.run(['audit', '--suspected']);
  expect(run.status).toBe(status);
  expect(run.stdout).toContain(`${count} stated defaults were not compared:`);
  expect(run.stdout).toContain('a.md:3 size_0: no setting, constant or parameter of this name was found');
  expect(run.stdout).toContain('the text does not show whose default it is');
});

test("the defaults in a Sphinx signature are held against the function's own", async () => {
  const upstream = new TestUpstream({
    'pool.py':
      'class Pool:\n    def __init__(self, size=4, lazy: bool = True, age=9): pass\n    def drain(self, size=2): pass\n',
    'docs/api.rst': [
      'API\n===\n',
      '.. class:: Pool(size=4, clock=Clock(age=1), \\\n                lazy=False, age=2**3)\n',
      '   .. method:: drain(size=3)\n',
      '   .. method:: fill(size=7)\n',
    ].join('\n'),
  });
  const { findings, coverage } = await auditDetected(upstream);
  expect(findings.map(({ confidence, subject, docs }) => `${confidence} ${subject} ${docs.line}`).sort()).toEqual([
    'proven lazy 5',
    'proven size 7',
  ]);
  expect(coverage).toMatchObject({ statements: 3, agreeing: 1 });
});

test('a Rust table is read where another module of the same name only uses its struct', async () => {
  const upstream = new TestUpstream({
    'src/configs/mod.rs':
      'pub mod net;\n#[derive(Deserialize)]\npub struct Config { a: bool, b: bool, net: net::Net }\n',
    'src/configs/net.rs':
      '#[derive(Deserialize)]\npub struct Net { #[serde(default = "two")] pub max_tries: u32 }\nfn two() -> u32 { 2 }\n',
    'src/parts/net.rs': 'use crate::configs::net::Net;\n',
    'docs/a.md': '# A\n\n`net.max_tries` defaults to 3.\n',
  });
  expect((await auditDetected(upstream)).findings).toMatchObject([{ confidence: 'proven', subject: 'net.max_tries' }]);
});
