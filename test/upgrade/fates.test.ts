import { describe, expect, test } from 'vitest';
import { adviceWords } from '../../src/upgrade/change-words.js';
import { isIncomplete, tripsGate } from '../../src/upgrade/gate.js';
import { changes, moving, schemaOf } from './support.js';

const lines = (...all: string[]) => `${all.join('\n')}\n`;
const compose = (service: string) => ({
  'compose.yaml': `services:\n  web: { image: "acme/widget:1.0.0", ${service} }\n`,
});

/** The exit status under `--fail-on affects-you`, and then each finding and each doubt that concerns the config. */
function outcome(result) {
  const found = result.settings.filter(({ places }) => places.length > 0);
  return [
    tripsGate('affects-you', result) ? 1 : isIncomplete(result) ? 3 : 0,
    ...found.map(({ change, key, replacedBy }) => [change, key, replacedBy].filter(Boolean).join(' ')).sort(),
    ...result.uncompared.filter(({ mayAffectYou }) => mayAffectYou).map(({ key }) => `? ${key}`),
  ];
}

describe('a chart', () => {
  const chart = (version: string, values: string[], more = '') => ({
    'Chart.yaml': `apiVersion: v2\nname: widget\nversion: ${version}\n`,
    'values.yaml': lines('name: a', `image: { tag: v${version} }`, 'retries: 2', ...values),
    'templates/all.yaml': lines(
      'a: {{ .Values.name }} {{ .Values.image.tag }} {{ toYaml .Values.banner }}',
      'env:',
      '  - name: WIDGET_RETRIES',
      '    value: {{ .Values.retries | quote }}',
      '{{ if .Values.exporter.enabled }}port: {{ .Values.exporter.port }}{{ end }}',
      more,
    ),
    'app.py': `import os\nretries = os.environ.get("WIDGET_RETRIES", "${version === '1.0.0' ? 2 : 3}")\n`,
  });
  const review = moving(
    chart('1.0.0', ['banner: hello', 'exporter: { enabled: false, port: 1 }']),
    chart(
      '1.1.0',
      ['banner: { text: hello }', 'exporter: { enabled: false, port: 2 }', 'tags: {}'],
      '{{ toYaml .Values.tags }}',
    ),
  );
  const OWN = 'banner: null';

  test.each([
    [OWN, [0]],
    ['banner: welcome', [1, 'shape banner']],
    [`${OWN}\ntags: [a=b]`, [1, 'added tags']],
    [`${OWN}\nexporter: { enabled: true }`, [1, 'default exporter.port']],
    [`${OWN}\nexporter: { enabled: true, port: 5 }`, [0]],
  ])('with the values %j', async (values, expected) => {
    const result = await review({ 'mine.yaml': values });
    expect(outcome(result)).toEqual(expected);
    expect(result.settings.find(({ key }) => key === 'image.tag')).toMatchObject({ followsRelease: true });
  });
});

describe('a program that a reader knows', () => {
  const schema = (properties: object) => JSON.stringify({ properties }, null, 2);
  const mode = (...choices: string[]) => ({ type: 'string', enum: choices, default: 'fast' });
  const main = (...body: string[]) => lines('package main', 'func main() {', ...body.map((line) => `\t${line}`), '}');
  const KEPT = { net: { properties: { max_wait: { default: 1 } } } };
  const review = moving(
    {
      'config.schema.json': schema({
        ...KEPT,
        rules_file: { default: '' },
        mode: mode('fast', 'slow'),
        labels: { type: 'array' },
        mirror: { properties: { id: {} } },
        old_style: {},
        ldap: { properties: { enabled: { default: false }, port: { default: 1 } } },
      }),
      'main.go': main(
        'switch os.Args[1] {',
        'case "server":',
        'case "sync":',
        '}',
        'use(os.Getenv("WIDGET_PASSWORD"))',
      ),
    },
    {
      'config.schema.json': schema({
        ...KEPT,
        rules: { properties: { path: { default: '' } } },
        mode: mode('fast'),
        labels: { type: 'object' },
        old_style: { deprecated: true },
        ldap: { properties: { enabled: { default: false }, port: { default: 2 } } },
      }),
      'main.go': main(
        'switch os.Args[1] {',
        'case "sync":',
        '}',
        'if has("rules_file") {',
        '\tlog.Fatal("`rules_file` is now `rules.path`")',
        '}',
        'if os.Getenv("WIDGET_PASSWORD") != "" {',
        '\tlog.Fatal("no")',
        '}',
      ),
      'CHANGELOG.md': lines(
        '## 1.1.0',
        '### Breaking changes',
        '- Logs go to stderr.',
        '- `net.max_wait` now counts seconds.',
      ),
    },
  );

  test.each([
    [{ 'c.yml': 'mode: fast' }, [0]],
    [{ 'c.yml': 'mode: slow' }, [1, 'shape mode']],
    [{ 'c.yml': 'labels: [a]' }, [1, 'shape labels']],
    [{ 'c.yml': 'rules_file: a' }, [1, 'removed rules_file rules.path']],
    [{ 'c.yml': 'old_style: 1' }, [0, 'deprecated old_style']],
    [{ 'c.yml': 'ldap: { enabled: true }' }, [1, 'default ldap.port']],
    [{ 'c.yml': 'net: { max_wait: 5 }' }, [3, '? net.max_wait']],
    [compose('environment: [WIDGET_MIRROR_ID=1]'), [1, 'removed mirror', 'removed mirror.id']],
    [compose('environment: [WIDGET_CONFIG_RULES_FILE=1]'), [1, 'removed rules_file rules.path']],
    [compose('environment: [WIDGET_PASSWORD=1]'), [1, 'removed WIDGET_PASSWORD']],
    [compose('command: server start'), [1, 'removed server']],
    [compose('command: sync, environment: [TZ=UTC, PUID=1]'), [0]],
  ])('with %j', async (config, expected) => {
    expect(outcome(await review(config))).toEqual(expected);
  });

  test('each key has a fate and a place, and a foreign one has no name', async () => {
    const { keys } = await review(compose('environment: [WIDGET_MODE=fast, WIDGET_MIRROR_ID=1, TZ=UTC, MY_OWN=1]'));
    expect(keys.map(({ name, fate }) => [name, fate])).toEqual([
      ['WIDGET_MODE', 'same'],
      ['WIDGET_MIRROR_ID', 'removed'],
      [undefined, 'foreign'],
      [undefined, 'foreign'],
    ]);
    expect(keys[1]).toMatchObject({ file: expect.stringMatching(/compose.yaml$/), line: 2, instance: 'web' });
  });

  test("a warning that names the user's key comes first", async () => {
    expect((await review({ 'c.yml': 'net.max_wait: 5' })).breaking).toMatchObject([
      { version: 'v1.1.0', text: '`net.max_wait` now counts seconds.', names: ['net.max_wait'] },
      { text: 'Logs go to stderr.', names: [] },
    ]);
  });

  test('a deprecated key trips only its own gate, and a dismissed finding trips none', async () => {
    const config = { 'c.yml': 'old_style: 1\nrules_file: a\nnet.max_wait: 5' };
    const first = await review(config);
    expect([first.status, tripsGate('deprecated', first)]).toEqual(['affects-you', true]);
    const yours = [...first.settings, ...first.uncompared].filter(({ places }) => places.length > 0);
    const second = await review(config, { dismiss: Object.fromEntries(yours.map(({ id }) => [id, 'We know.'])) });
    expect([second.status, tripsGate('deprecated', second)]).toEqual(['fine', false]);
    expect(second.settings.filter(({ dismissed }) => dismissed === 'We know.')).toHaveLength(2);
  });
});

describe('a program in a language with no reader', () => {
  const config = (values: Record<string, string>) =>
    lines('function create(cfg)', ...Object.entries(values).map(([key, value]) => `  cfg.${key} = ${value}`), 'end');
  const VALUES = {
    listen_port: '53',
    cache_size: '4 * 1024',
    max_wait: 'DEFAULT_WAIT',
    pool_size: '8',
    own_buffer: '1',
  };
  const files = (values: object, more: object = {}) => ({
    'src/config.lua': config({ ...VALUES, ...values }),
    'src/limits.lua': 'DEFAULT_WAIT = 30\n',
    'src/flags.lua': lines('case POOL:', '  cfg.pool_size = 1'),
    'src/options.lua': lines(
      'option("log-level", STRING, "info", "What to log")',
      'option("queue-depth", INT, 1, 64, 16)',
      'declare({',
      '  name = "use-cache",',
      '  default = false,',
      '})',
      'declare({',
      '  name = "use-proxy",',
      '  default = false,',
      '})',
    ),
    'src/main.lua': 'serve(cfg.listen_port, cfg.cache_size)\n',
    'widget.conf': lines(
      '# listen-port 53',
      '# cache-size 4096',
      '# max-wait 30',
      '# pool-size 8',
      '# log-level info',
      '# queue-depth 16',
      '# use-cache no',
      '# use-proxy no',
    ),
    ...more,
  });
  const options = (from: string, to: string) => ({ 'src/options.lua': files({})['src/options.lua'].replace(from, to) });
  const MINE = { 'mine.conf': 'listen-port 5353\n' };

  test.each([
    ['code that only uses a setting', files({}, { 'src/main.lua': 'run(cfg.listen_port, cfg.cache_size + 1)\n' }), [0]],
    ['the same value, written another way', files({ cache_size: '4096' }), [0]],
    ['a value that is no setting', files({ own_buffer: '2' }), [0]],
    ['a default that the config sets', files({ listen_port: '54' }), [0]],
    ['a help text', files({}, options('What to log', 'How much to log')), [0]],
    ['a sample alone', files({}, { 'widget.conf': files({})['widget.conf'].replace('size 8', 'size 9') }), [0]],
    [
      'the case that deals with an option',
      files({}, { 'src/flags.lua': lines('case POOL:', '  cfg.pool_size = given') }),
      [0],
    ],
    ['a literal', files({ cache_size: '8 * 1024' }), [1, 'default cache-size']],
    ['a constant', files({}, { 'src/limits.lua': 'DEFAULT_WAIT = 60\n' }), [1, 'default max-wait']],
    ['a declaration of several lines', files({}, options('false', 'true')), [1, 'default use-cache']],
    ['code that cannot be worked out', files({ pool_size: 'cores()' }), [3, '? pool-size']],
    ['an argument that may be a limit', files({}, options('64', '99')), [3, '? queue-depth']],
    [
      'an argument that the sample bears out',
      files({}, { ...options('"info"', '"warn"'), 'widget.conf': files({})['widget.conf'].replace('info', 'warn') }),
      [1, 'default log-level'],
    ],
    [
      'a default that only the notes tell of',
      files({}, { 'CHANGELOG.md': '## 1.1.0\n\n- Raise the default of `pool-size` from 8 to 16.\n' }),
      [1, 'default pool-size'],
    ],
    [
      'a variable without which it stops',
      files({}, { 'src/main.lua': lines('if not os.getenv("WIDGET_KEY") then', '  abort("give a key")', 'end') }),
      [1, 'required WIDGET_KEY'],
    ],
  ])('a change to %s', async (_, after, expected) => {
    expect(outcome(await moving(files({}), after)(MINE))).toEqual(expected);
  });

  test('a change that cannot be worked out shows both lines', async () => {
    const { uncompared } = await moving(files({}), files({ pool_size: 'cores()' }))(MINE);
    expect(uncompared).toMatchObject([{ lines: ['cfg.pool_size = 8', 'cfg.pool_size = cores()'] }]);
  });
});

describe('a part of the config that was not read', () => {
  const program = (...more: string[]) => ({
    'app.py': lines('import os', 'port = os.environ.get("WIDGET_PORT", "80")', ...more),
  });
  const retries = (value: number) => `retries = os.environ.get("WIDGET_RETRIES", "${value}")`;

  test.each([
    ['adds a variable', program(retries(2), 'x = os.environ.get("WIDGET_NEW", "1")'), [0]],
    ['removes one', program(), [3, '? WIDGET_RETRIES']],
    ['changes a default', program(retries(3)), [3, '? WIDGET_RETRIES']],
  ])('is named, where the upgrade %s', async (_, after, expected) => {
    const result = await moving(
      program(retries(2)),
      after,
    )(compose('env_file: secrets.env, environment: [WIDGET_PORT=1]'));
    expect(outcome(result)).toEqual(expected);
    expect(result.coverage.unread).toMatchObject([{ what: expect.stringContaining('secrets.env'), instance: 'web' }]);
  });
});

test('a default that stays in the list beside what the user gives is theirs too', async () => {
  const program = (skipped: string) => ({
    'app.py': lines(
      'import argparse',
      'parser = argparse.ArgumentParser()',
      `parser.add_argument("--skip", action="append", default=["${skipped}"])`,
    ),
  });
  expect(outcome(await moving(program('a'), program('b'))(compose('command: --skip c')))).toEqual([
    1,
    'default --skip',
  ]);
});

test('a default that a reader sees at only one version is no change if the other has it in some line', async () => {
  const review = moving(
    {
      'config.schema.json': schemaOf({ max_wait: null, pool_size: null }),
      'src/start.lua': 'wait = get("max_wait", 5)\n',
    },
    { 'config.schema.json': schemaOf({ max_wait: 5, pool_size: 8 }), 'src/start.lua': 'wait = get("max_wait")\n' },
  );
  expect(changes(await review())).toEqual(['default pool_size null > 8']);
});

test('a variable that only a list of obsolete names still has is removed', async () => {
  const review = moving(
    { 'app.py': lines('import os', 'wait = os.environ.get("WIDGET_WAIT", "5")') },
    { 'app.py': lines('NOTES = {', '    "WIDGET_WAIT": "WIDGET_WAIT is obsolete",', '}') },
  );
  expect(outcome(await review({ '.env': 'WIDGET_WAIT=1' }))).toEqual([1, 'removed WIDGET_WAIT']);
});

test('a line that gives a value to the last word of a variable says nothing of its default', async () => {
  const program = (read: string) => ({ 'app.py': lines('import os', `secret = os.getenv(${read})`, 'key = "name"') });
  const result = await moving(program('"WIDGET_SECRET_KEY", "change-me"'), program('"WIDGET_SECRET_KEY"'))();
  expect(changes(result)).toEqual(['default WIDGET_SECRET_KEY change-me > null']);
});

describe('a table of settings in a file of any name', () => {
  const files = (slots = '"0"', query = 'SELECT a FROM b', help = 'How long to wait', size = '0') => ({
    'src/pool.c': lines(
      'static const struct Key keys[] = {',
      `  KEY("spare_slots", INT, spare_slots, ${size}, ${slots}),`,
      `  KEY("user_query", TEXT, user_query, 0, "${query}"),`,
      `  KEY("idle_wait", INT, idle_wait, 5, "${help}"),`,
      '};',
    ),
    'etc/widget.ini': lines(';spare_slots = 0', ';user_query = SELECT a FROM b', ';idle_wait = 5'),
  });

  test.each([
    ['a default in quotes', files('"200"'), [1, 'default spare_slots']],
    ['a default of several words', files(undefined, 'SELECT c FROM d'), [1, 'default user_query']],
    ['a help text', files(undefined, undefined, 'How long it may idle'), [0]],
    ['a number that may be a limit', files(undefined, undefined, undefined, '1'), [3, '? spare_slots']],
  ])('a change to %s', async (_, after, expected) => {
    const mine = expected[0] === 0 ? 'spare_slots = 1\n' : 'idle_wait = 9\n';
    expect(outcome(await moving(files(), after)({ 'mine.ini': mine }))).toEqual(expected);
  });
});

test('a short flag sets the key of its long name, and a flag whose handler only refuses it is removed', async () => {
  const files = (wait: number, handler: string) => ({
    'config.schema.json': schemaOf({ wait, workers: 2 }),
    'lib/widget/cli.rb': lines(
      'OptionParser.new do |o|',
      '  o.on "-w", "--wait NUM", "Seconds" do |arg|',
      '    opts[:wait] = arg',
      '  end',
      '  o.on "-P", "--pidfile PATH", "Where" do |arg|',
      `    ${handler}`,
      '  end',
      'end',
    ),
  });
  const review = moving(files(8, 'opts[:pidfile] = arg'), files(25, 'puts "Writing a PID was removed in 1.1"'));
  expect(outcome(await review(compose('command: -w 30')))).toEqual([0]);
  expect(outcome(await review(compose('command: --pidfile a')))).toEqual([1, 'default wait', 'removed --pidfile']);
});

test("a port that a Spring application begins to set replaces the framework's", async () => {
  const files = (more: string) => ({
    'src/main/resources/application.yml': lines('widget:', '  size: 1', more),
  });
  const result = await moving(files(''), files('server.port: 9000'))(compose('environment: [WIDGET_SIZE=2]'));
  expect(changes(result)).toContain('default server.port 8080 > 9000 !');
});

test('a word that the sample drops is not kept by a local variable that is spelt like it', async () => {
  const files = (more: string) => ({
    'config-dist.php': lines('<?php', "Option('MAX_SIZE', 1);", more),
    'src/app.php': lines('<?php', 'show($theme, MAX_SIZE);'),
  });
  const review = moving(files("Option('THEME', 'a');"), files(''));
  const mine = lines('<?php', "Option('MAX_SIZE', 2);", "Option('THEME', 'b');");
  expect(outcome(await review({ 'config.php': mine }))).toEqual([3, '? THEME']);
});

test('a name that the code has only behind the name of the project goes with that', async () => {
  const files = (name: string) => ({
    'config-dist.php': lines('<?php', "Option('MAX_SIZE', 1);", `Option('${name}', 'a');`),
    'src/app.php': lines('<?php', `show(WIDGET_${name}, WIDGET_MAX_SIZE);`),
  });
  const mine = lines('<?php', "Option('MAX_SIZE', 2);", "Option('THEME', 'b');");
  expect(outcome(await moving(files('THEME'), files('SKIN'))({ 'config.php': mine }))).toEqual([1, 'removed THEME']);
});

describe('a nested key that no reader knows, and that ends in an ordinary word', () => {
  const table = (name: string, ...keys: string[]) =>
    lines(`function ${name}(t)`, ...keys.map((key) => `  ${name[0]} = t["${key}"]`), 'end');
  const files = (...tables: string[]) => ({ 'src/read.lua': `open("storage", "max_size")\n${tables.join('')}` });

  test.each([
    ['its table keeps it', 'read_storage', table('read_storage', 'mode'), [0]],
    ['only another table keeps it', 'read_storage', table('paint', 'mode'), [3, '? storage.mode']],
    ['no line is known to be its own, and one went', 'read', table('paint', 'mode'), [3, '? storage.mode']],
    ['no line is known to be its own, and none went', 'read', table('paint', 'mode') + table('load', 'mode'), [0]],
  ])('%s', async (_, owner, after, expected) => {
    const review = moving(files(table(owner, 'mode'), table('paint', 'mode')), files(after));
    expect(outcome(await review({ 'c.yml': 'max_size: 1\nstorage: { mode: a }' }))).toEqual(expected);
  });
});

test.each([
  ['| `old_wait` | `timeout_ms` |', 'use timeout_ms in its place'],
  ['- `old_wait` → `max_size`', 'use max_size in its place'],
  ['- `timeout_ms` replaces `old_wait`.', 'use timeout_ms in its place'],
  ['- Removed option `old_wait`, use\n  `max_size`', 'use max_size in its place'],
  ['- Replace `old_wait` with a schedule for each job.', 'see the notes for what replaces it'],
  ['- Add `timeout_ms`, and drop `old_wait`.', 'take it out'],
])('where the notes say %j, the advice is to %s', async (note, advice) => {
  const result = await moving(
    { 'config.schema.json': schemaOf({ old_wait: 1, max_size: 1 }) },
    { 'config.schema.json': schemaOf({ timeout_ms: 2, max_size: 1 }), 'CHANGELOG.md': lines('## 1.1.0', '', note) },
  )({ 'c.yml': 'old_wait: 5' });
  expect(adviceWords(result.settings[0])).toBe(advice);
});

test.each([
  [3, [0, 'deprecated net.old_wait']],
  [4, [3, 'deprecated net.old_wait', '? net.old_tries']],
])(
  'a key that moves into a block of deprecated ones hands its default of 3 to one with %d',
  async (tries, expected) => {
    const files = (defaults: object, block: string) => ({
      'config.schema.json': JSON.stringify({ properties: { net: JSON.parse(schemaOf(defaults)) } }),
      'src/net.lua': lines(`${block} {`, '  a = field("old_wait")', '  b = field("old_tries")', '}'),
    });
    const review = moving(
      files({ old_wait: null, old_tries: 3 }, 'Fields'),
      files({ old_wait: null, old_tries: null, tries }, 'Deprecated'),
    );
    expect(outcome(await review({ 'c.yml': 'net: { old_wait: 1 }' }))).toEqual(expected);
  },
);

test('a default that a key shares with its flag is told once, under both names', async () => {
  const files = (wait: number) => ({
    'config.schema.json': schemaOf({ max_wait: wait }),
    'app.py': lines(
      'import argparse',
      'p = argparse.ArgumentParser()',
      `p.add_argument("--max-wait", default=${wait})`,
    ),
  });
  const { settings } = await moving(files(1), files(2))();
  expect(settings.map(({ names }) => names.toSorted())).toEqual([['--max-wait', 'max_wait']]);
});

test('a flag that is declared with one dash and with two is told once', async () => {
  const files = (name: string) => ({
    'main.go': lines('package main', 'import "flag"', 'func main() {', `\tflag.String("${name}", "", "A file")`, '}'),
    'options.go': lines(
      'package main',
      'type Options struct {',
      `\tCert string \`flag:"${name}" cfg:"cert_file"\``,
      '}',
    ),
  });
  const result = await moving(files('tls-cert'), files('tls-file'))(compose('command: --tls-cert=a'));
  expect(result.settings.filter(({ affectsYou }) => affectsYou)).toHaveLength(1);
});

test.each([
  ['size > MOST_JOBS', []],
  ['size < 1', ['default job_count 30 > 90']],
])('a constant that is given where %s is a default only if it is no bound', async (guard, expected) => {
  const at = (most: number) => ({
    'src/limits.h': `#define MOST_JOBS ${most}\n`,
    'src/options.c': lines('void set(int size) {', `  if (${guard})`, '    all->job_count = MOST_JOBS;', '}'),
    'widget.conf.example': 'job_count = 4\n',
  });
  expect(changes(await moving(at(30), at(90))())).toEqual(expected);
});

test.each([
  [['array', 'object'], [0]],
  [
    ['string', 'object'],
    [1, 'shape flags'],
  ],
])('a list in place of a new table is judged by a schema that allows %j', async (type, expected) => {
  const chart = (flags: string) => ({
    'Chart.yaml': 'apiVersion: v2\nname: widget\nversion: 1.0.0\n',
    'values.yaml': lines('name: a', `flags: ${flags}`),
    'templates/all.yaml': 'a: {{ .Values.name }} {{ toYaml .Values.flags }}\n',
  });
  const schema = JSON.stringify({ properties: { flags: { type } } });
  const review = moving(chart('[]'), { ...chart('{}'), 'values.schema.json': schema });
  expect(outcome(await review({ 'mine.yaml': 'flags: [a]' }))).toEqual(expected);
});

test('two lookups of different names are no change of one default, though they fill one variable', async () => {
  const at = (lookup: string) => ({
    'src/main.lua': `size = get(${lookup})\n`,
    'widget.conf': 'pool_size 4\nmax_size 1\n',
  });
  expect(changes(await moving(at('"max_size", 1'), at('"pool_size", 4'))())).toEqual([]);
});

test('a constant that numbers a format is no default', async () => {
  const at = (number: number) => ({
    'lib/settings.lua': lines(`const FORMAT_VERSION = ${number};`, `const MOST_JOBS = ${number};`),
    'docs/notes.md': 'See `FORMAT_VERSION` and `MOST_JOBS`.\n',
  });
  expect(changes(await moving(at(4), at(5))())).toEqual(['default MOST_JOBS 4 > 5']);
});

test.each([
  ['max_wait', [0]],
  ['max_size', [1, 'default max_wait']],
])('%s in a block of directives may be the setting of that name', async (name, expected) => {
  const at = (wait: number) => ({ 'config.schema.json': schemaOf({ site: null, max_wait: wait, max_size: 1 }) });
  expect(outcome(await moving(at(1), at(2))({ 'widget.conf': `site {\n  ${name} 5;\n}\n` }))).toEqual(expected);
});

describe('a default of sign-in through another service', () => {
  const program = (value: number) => ({
    'app.py': lines(
      'import os',
      'port = os.environ.get("WIDGET_PORT", "80")',
      'a = os.environ.get("WIDGET_SAML_URL", "")',
      `b = os.environ.get("WIDGET_SAML_SKEW", "${value}")`,
      'c = os.environ.get("WIDGET_LDAP_URL", "ldap://localhost")',
      `d = os.environ.get("WIDGET_LDAP_DEPTH", "${value}")`,
    ),
  });
  const review = moving(program(1), program(2));

  test.each([
    ['WIDGET_PORT: 81', [1, 'default WIDGET_LDAP_DEPTH']],
    ['WIDGET_SAML_URL: x', [1, 'default WIDGET_LDAP_DEPTH', 'default WIDGET_SAML_SKEW']],
  ])('concerns one who has %s only if it may be in use', async (variable, expected) => {
    expect(outcome(await review(compose(`environment: { ${variable} }`)))).toEqual(expected);
  });
});

test.each([
  ['2', '3', 'set it to 2 to keep what you have'],
  ['', 'disk', 'set it, or accept the new default'],
  ['x'.repeat(80), null, 'set it, as it no longer has a default'],
])('the advice on a default that goes from %j to %j', (before, after, advice) => {
  expect(adviceWords({ key: 'a', change: 'default', before, after })).toBe(advice);
});

test('computed defaults stay in doubt where a literal behind them changed, however many there are', async () => {
  const program = (factor: number) => ({
    'app.py': lines(
      'import os',
      'port = os.environ.get("WIDGET_PORT", "80")',
      'def workers():',
      `    return os.cpu_count() * ${factor}`,
      ...[...'ABCDE'].map((name) => `${name.toLowerCase()} = os.environ.get("WIDGET_${name}", workers())`),
    ),
  });
  const result = await moving(program(2), program(4))(compose('environment: { WIDGET_PORT: 1 }'));
  expect(outcome(result)).toEqual([3, ...[...'ABCDE'].map((name) => `? WIDGET_${name}`)]);
});
