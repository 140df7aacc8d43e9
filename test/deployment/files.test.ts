import { describe, expect, test } from 'vitest';
import { UsageError } from '../../src/base/errors.js';
import { configsOf } from '../../src/deployment/match/fit.js';
import { readConfig } from '../../src/deployment/read.js';
import { tempFolder } from '../support/folder.js';
import { catalog, userConfig } from '../upgrade/support.js';

const SETTINGS = catalog('source', {
  'net.wait': ['1', { aliases: ['--net-wait', 'NET_WAIT'] }],
  quiet: ['false', { aliases: ['--quiet', '-q', 'QUIET'] }],
  'hosts.*.port': ['80', { aliases: ['HOSTS_*_PORT'] }],
});

/** The settings that the files leave out, how many of their keys are known, and the lines of the others. */
async function read(files: Record<string, string>, root?: string) {
  const [config] = await userConfig(files, [SETTINGS], root);
  return {
    leftOut: SETTINGS.settings.filter((each) => config.omissions(each, SETTINGS).length > 0).map(({ key }) => key),
    matched: config.overall.matched,
    unknown: config.overall.unknown.map(({ line }) => line),
  };
}

const POD =
  'apiVersion: apps/v1\nkind: Deployment\nmetadata: { name: app }\nspec:\n template:\n  spec:\n   containers:\n';
const MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: app }\ndata:\n';
const SERVICE = 'apiVersion: v1\nkind: Service\nmetadata: { name: app }\nspec: { ports: [{ port: 80 }] }\n';

describe.each([
  ['as they are', (text: string) => text],
  ['with a byte order mark and CRLF', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('files %s', (_how, save) => {
  test.each([
    ['c.toml', '[net]\nwait = 1\n# quiet = true'],
    ['c.yml', '# quiet: true\n---\nnet: {}\n---\nnet.wait: 1', 2],
    ['c.json', '{ // "quiet": true\n "net": { "wait": 1, }, }'],
    ['.env', '# QUIET=1\nexport NET_WAIT="a\nQUIET=1"'],
    ['.env.production', 'NET_WAIT = 1 # QUIET=1'],
    ['c.env', 'WIDGET_NET_WAIT=1'],
    ['c.ini', '; quiet = 1\n[net] ; note\nwait: 1\n  quiet'],
    ['setup.cfg', '[other]\nquiet = 1\n[widget]\nnet.wait = 1'],
    ['c.properties', '! quiet=1\nnet.wait : a\\\n  quiet=1'],
    ['widget.conf', '# quiet yes\nnet.wait 1 2'],
    ['widget.conf.py', 'import os\nif os.name:\n  NET_WAIT = """\nquiet = 1"""\ndef hook():\n  quiet = 1', 1, [5]],
    ['c.py', '# é\nnet: dict = {\n  "wait": 1,\n}\ntypo, other = 1, 2', 1, [5, 5]],
    ['C.PY', 'class Config:\n  net["wait"] = 1'],
    ['config.php', "<?php // $config['quiet'] = 1;\n$config = [];\n$config['net']['wait'] = getenv('A') ?: 1;"],
    ['config.php', "<?php\n$CONFIG = array (\n  'net' => ['wait' => '; quiet'],\n  'typo' => array(1, 2),\n);", 1, [4]],
    ['config.php', "<?php\nOption('NET_WAIT', 1);\nini_set('quiet', 1);\nif (env('QUIET', 1)) {}"],
    ['config.inc', "<?php /* quiet */ define('NET_WAIT', 1);"],
    ['config.xml', '<?xml version="1.0"?>\n<c><!-- <quiet/> -->\n<net wait="1"/>\n<typo/></c>', 1, [4]],
    ['site.xml', '<c><property><name>net.wait</name><value>1</value></property></c>'],
    ['c.rb', 'quiet = 1 # quiet\nif ENV["A"]\n  config.net.wait = 1\nend\npreload_app!', 1, [5]],
    ['c.conf', '# quiet on;\nnet "a" {\n  wait 1; # quiet\n  typo = "}"\n}', 1, [4]],
    ['c.conf', 'net:\n  wait: 1\nnet:\n  typo: 1\n  typo: 2', 1, [5]],
    ['c.toml.j2', '[net]\n{% if a %}\nwait = "{{ a }}"\n{% endif %}'],
    ['c.yml.j2', 'net:\n{% if a %}\n  wait: {{ a }}\n{% else %}\n  wait: 1\n{% endif %}'],
    ['c.ini', '[Net]\nWAIT = 1'],
    ['c.conf', '[net]\nwait = 1\n[[typo]]\na = 1', 1, [4]],
    ['widgetrc', 'net.wait = 1'],
    ['flags.txt', '# --quiet\n--net-wait="1 --quiet" \\\n'],
    ['c.args', 'widget -net-wait 1'],
    ['c.flags', '--net.wait=1'],
    ['c.json', '["--net-wait", "1"]'],
    ['pyproject.toml', '[project]\nname = "x"\n[tool.other]\nquiet = true\n[tool.widget]\nnet.wait = 1'],
    ['values.yaml', 'replicas: 2\nwidget:\n  net: { wait: 1 }'],
    [
      'compose.yml',
      'services:\n db: { image: widget/pg, environment: [QUIET=1] }\n app: { image: acme/widget:1, environment: [NET_WAIT=1] }',
    ],
    [
      'compose.yml',
      'services:\n db: { image: pg, environment: { A: 1 } }\n app: { build: ., command: run --net-wait 1 }',
    ],
    ['pod.yml', `${POD}   - { name: a, env: [{ name: NET_WAIT, value: QUIET }] }\n---\n${SERVICE}`],
    ['pod.yml', `${POD}   - { name: a, command: [sh, -c, 'exec widget --net-wait=1'] }`],
    ['map.yml', `${MAP}  NET_WAIT: '1'`],
    ['map.yml', `${MAP}  c.toml: |\n    [net]\n    wait = 1\n    typo = 1`, 1, [8]],
  ])('%s with %j sets one setting', async (name, text, matched = 1, unknown = []) => {
    expect(await read({ [name]: save(text) })).toEqual({ leftOut: ['quiet'], matched, unknown });
  });
});

test('several files are one config, in which a variable and a key can name the same entry', async () => {
  const files = { 'a.yml': 'hosts: { A: {}, B: { port: 1 } }', 'b.env': 'HOSTS_A_PORT=1', 'c.args': '--no-quiet' };
  expect(await read(files)).toEqual({ leftOut: ['net.wait'], matched: 4, unknown: [] });
  expect((await read({ 'a.yml': files['a.yml'] })).leftOut).toContain('hosts.*.port');
});

test('of a mounted folder, only the files that configure the program count', async () => {
  const files = {
    'compose.yml': 'services: { app: { image: acme/widget, volumes: [./etc:/etc/w] } }',
    'etc/main.toml': 'net.wait = 1',
    'etc/dashboard.json': '{ "panels": 1, "title": 1, "quiet": 1 }',
    'etc/hook.py': 'print(1)',
  };
  const instances = await readConfig([`${tempFolder(files)}/compose.yml`]);
  const [{ keys, instance }] = configsOf(instances, SETTINGS.settings, ['widget']);
  expect([keys.map(({ name }) => name), instance.unread]).toEqual([['net.wait'], []]);
  expect(configsOf(instances, [], ['widget'])[0].keys).toHaveLength(4);
});

test('a root picks the table, and one that no file has is refused', async () => {
  const files = { 'c.yml': 'a: { quiet: 1 }\nb: { c: { net.wait: 1 } }\nd: [QUIET=1]' };
  expect((await read(files, 'b.c')).leftOut).toEqual(['quiet']);
  expect((await read(files, 'd')).leftOut).toEqual(['net.wait']);
  await expect(read(files, 'e')).rejects.toThrow(/there is no table e in .*c.yml; correct --config-root/);
});

test("one key that happens to fit does not make another program's config this one's", async () => {
  const [config] = await userConfig({ 'c.toml': 'theme = 1\n[log]\nquiet = true' }, [SETTINGS]);
  expect(config.overall.matched).toBe(0);
});

test.each([
  ['c.toml', 'a = 1\ntoken = hunter2', 'c.toml:2: this is not valid TOML'],
  ['c.toml', 'token = "hunter2"\r\ntoken = "hunter2"', 'c.toml:2: this is not valid TOML (defining a key multiple'],
  ['c.yml', 'a: 1\ntoken: hunter2: x', 'c.yml:2: this is not valid YAML'],
  ['c.yml', 'token: |hunter2\n  x', 'c.yml:1: this is not valid YAML'],
  ['c.yml', 'token: *hunter2', 'c.yml: this is not valid YAML (an alias'],
  ['c.yml', 'hunter2: 1\nhunter2: 2', 'c.yml:2: this is not valid YAML (duplicate key'],
  ['c.yml', 'hunter2', 'c.yml: this is not a table of settings'],
  ['c.json', '{\n"token": "hunter2"\n"a": 1}', 'c.json:3: this is not valid JSON (comma expected'],
  ['c.json', '{\n"token": hunter2}', 'c.json:2: this is not valid JSON'],
  ['c.json', '["hunter2"]', 'c.json: this is not a table of settings'],
  ['c.yml', 'net:\n  token:\u00a0hunter2', 'c.yml:2: this is not valid YAML (a no-break space'],
  ['c.toml', 'token =\u00a0"hunter2"', 'c.toml:1: this is not valid TOML (a no-break space'],
  ['c.env', 'A=1\nTOKEN hunter2', 'c.env:2: this is not valid .env (expected NAME=value'],
  ['c.ini', 'a = 1\n[net\ntoken = hunter2', 'c.ini:2: this is not valid INI (expected [section]'],
  ['c.conf', 'a 1\nhunter2 {', 'c.conf:2: this is not valid "key value" lines (a block is not closed'],
  [
    'c.py',
    'a = 1\ntoken = = "hunter2"',
    'c.py:2: this is not valid Python config (a syntax error); correct the file and',
  ],
  ['c.py', 'configure(token="hunter2")', 'c.py: this is not valid Python config (it assigns to no name'],
  ['c.xml', '<a>\n<token>hunter2</a>', 'c.xml:2: this is not valid XML (an element is not closed'],
  ['c.txt', '%token hunter2', 'or name it for its format'],
])('%s with %j is refused without being quoted', async (name, text, message) => {
  const error = await read({ [name]: text }).catch((thrown) => thrown);

  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain('hunter');
});

test.each([
  ['main.go', ['in-table']],
  ['main.py', []],
])('an empty variable that %s reads is left out in the ways %j', async (path, omissions) => {
  const settings = catalog('source', { RETRIES: ['2', { citation: { quote: '', path } }] });
  const [config] = await userConfig({ 'a.env': 'RETRIES=' }, [settings]);
  expect([config.overall.matched, config.omissions(settings.settings[0], settings)]).toEqual([1, omissions]);
});

test("a program's own file is not taken for Compose's", async () => {
  const settings = catalog('source', { 'services.*.build': '1', build: '1' });
  for (const text of ['services: { a: { build: 2 } }', 'services: { a: { build: 2 } }\nbuild: 2']) {
    const configs = await userConfig({ 'widget.yml': text }, [settings]);
    expect(configs.map(({ instance, keys }) => [instance.kind, keys[0].name])).toEqual([['files', 'services.a.build']]);
  }
});
