import { expect, test } from 'vitest';
import { settingsOf, shown } from './support.js';

const PLACE_IN_TABLE = `
static int order = 1;
static int depth = 4;
static int parse_order(char **args) {
  for (int i = 0; orders[i].name; i++) {
    if (strcmp(args[1], orders[i].name) == 0) { order = KEPT; return 0; }
  }
  return -1;
}
static int parse_depth(char **args) { depth = atoi(args[1]); return 0; }
static struct keyword config_keywords[] = {
  { "order", parse_order },
  { "depth", parse_depth },
};
`;
const LIMITS = [...'abcdefgh'].map((letter) => `max_${letter}`);
const MACRO_ROWS = `
#define ROW(name, var, def) { name, &(var), def }
static const struct Row rows[] = {
${LIMITS.map((name) => `  ROW("${name}", ${name}, "20"),`).join('\n')}
};
`;
const CONSTRUCTORS = `
class NumberConfigKey {
    NumberConfigKey(String key, Scope scope) {
    }
    NumberConfigKey(String key, Scope scope, Integer defaultValue) {
    }
}
`;
const KEYS = `
class Keys {
    static final NumberConfigKey PORT = new NumberConfigKey("net.port", Scope.FILE, 80);
    static final NumberConfigKey LIMIT = new NumberConfigKey("net.limit", Scope.FILE);
}
`;
const READ_TWICE = `
using Microsoft.Extensions.Configuration;
class ConfigFile {
    public int Port => GetNumber("Port", 81);
    public int Workers => GetNumber("Workers", 2);
    int GetNumber(string key, int defaultValue) { return 0; }
    void Start(IConfiguration config) { Listen(config.GetValue("Port", 80), config.GetValue("Workers", 2)); }
}
`;
const PROXY = `
export function withSecrets(env) {
  return new Proxy(env, { get: (target, name) => target[name] });
}
export default withSecrets(process.env);
`;
const THROUGH_PROXY = `
import environment from './secrets';
export class Environment {
  public WIDGET_LEVEL = environment.WIDGET_LEVEL || 'info';
}
`;
const GETOPT = `
static struct params params = {
  0, /* has_store */
  80, /* port */
  {NULL, 0}, /* peers */
};
static long bytes = 64 * 1024;
static const struct option options[] = {
  { "port", required_argument, NULL, 'p' },
  { "peers", required_argument, NULL, 'P' },
  { "store", required_argument, NULL, 's' },
  { "memory", required_argument, NULL, 'm' },
};
static void take(int letter) {
  switch (letter) {
  case 'p' : params.port = port_in(optarg); break;
  case 'P': add_peer(&params.peers, optarg); break;
  case 's': open_store(optarg); params.has_store = 1; break;
  case 'm': bytes = atol(optarg) * 1024; break;
  }
}
`;
const TOKENS = `
static struct { const char *name; int token; } keywords[] = { { "tries", oTries }, { "port", oPort }, { "hash", oHash } };
#define HASH_DEFAULT 12
static struct retired deprecated_options[] = { { "compress", 1 } };
void init(Options *options) { options->tries = -1; options->tls.port = 443; options->hash = HASH_DEFAULT; }
void fill(Options *options) { if (options->tries == -1) options->tries = 3; }
void parse(Options *options, int token) {
  switch (token) {
  case oTries: target = &options->tries; break;
  case oHash: target = &options->hash; break;
  case oPort: target = &options->tls.port; break;
  }
}
`;
const PARSED_FLAGS = `
import org.apache.commons.cli.CommandLine;
class Flags {
    String host(CommandLine line) { return line.getOptionValue("host", "localhost"); }
    String wait(CommandLine line) { return line.hasOption("wait") ? line.getOptionValue("wait") : "5"; }
    int port(CommandLine line) { return line.hasOption("tls-port") ? Integer.parseInt(line.getOptionValue("tls-port")) : -1; }
}
`;
const ENTRY_POINT = `
: "\${DB_HOST:=localhost}"
: "\${WAIT:=true}"
: "\${RUN_AS:=app}"
BIND=":\${PORT:-80}"
export WORKERS="\${WORKERS:-2}"
if [ "$WAIT" = true ]; then
  wait-for "$DB_HOST"
fi
exec su-exec "$RUN_AS" widget
`;
const DEFINES = `<?php
function setting($name, $value) {
    if (!defined('WIDGET_' . $name)) { define('WIDGET_' . $name, $value); }
}
`;
const USES_DEFINES = "<?php\nsetting('MODE', 'fast');\n";
const logLevel = (level: string) => `config.log_level = ENV.fetch('WIDGET_LEVEL', '${level}')\n`;

test.each([
  [
    'a choice kept as its place in a table',
    { 'src/a.c': PLACE_IN_TABLE.replace('KEPT', 'i') },
    { order: '(unknown)', depth: '4' },
  ],
  [
    'a choice kept as the number in its row',
    { 'src/a.c': PLACE_IN_TABLE.replace('KEPT', 'orders[i].code') },
    { order: '(unknown)', depth: '4' },
  ],
  [
    'a table of macros that take a default',
    { 'src/a.c': MACRO_ROWS },
    Object.fromEntries(LIMITS.map((name) => [name, '20'])),
  ],
  [
    'constructors with no modifier',
    { 'src/NumberConfigKey.java': CONSTRUCTORS, 'src/Keys.java': KEYS },
    { 'net.port': '80', 'net.limit': '(unknown)' },
  ],
  ['a key that is read in two ways', { 'App/ConfigFile.cs': READ_TWICE }, { Port: '(unknown)', Workers: '2' }],
  ['a proxy of the environment', { 'src/secrets.ts': PROXY, 'src/env.ts': THROUGH_PROXY }, { WIDGET_LEVEL: 'info' }],
  [
    'a resource that Gradle fills in',
    { 'src/main/resources/application.yml': `port: 80\nfile: "\\\${home}/a"\n` },
    { port: '80', file: '(unknown)' },
  ],
  [
    'the environments of Rails',
    { 'config/environments/development.rb': logLevel('debug'), 'config/environments/production.rb': logLevel('info') },
    { WIDGET_LEVEL: 'info' },
  ],
  [
    'a variable that a script tidies',
    { 'entrypoint.sh': `WIDGET_KEEP="$(lower "\${WIDGET_KEEP:-false}")"\n` },
    { WIDGET_KEEP: 'false' },
  ],
  [
    'an example in one of several reads',
    { 'app/a.rb': "a = ENV['WIDGET_HOST']\nb = ENV['WIDGET_HOST'] || 'example.com'\n" },
    { WIDGET_HOST: '(unknown)' },
  ],
  [
    'a fallback that an entry point keeps from its program',
    { 'entrypoint.sh': ENTRY_POINT },
    { DB_HOST: '(unknown)', WAIT: 'true', RUN_AS: 'app', WORKERS: '2', PORT: '80' },
  ],
  [
    'the same in a program that is all shell',
    { 'entrypoint.sh': ENTRY_POINT, 'bin/serve.sh': '' },
    { DB_HOST: 'localhost', WAIT: 'true', RUN_AS: 'app', WORKERS: '2', PORT: '80' },
  ],
  [
    'an application that a gem is tried in',
    {
      'widget.gemspec': '',
      'lib/widget.rb': "size = ENV['WIDGET_POOL']\n",
      'trial/config/application.rb': "size = ENV.fetch('WIDGET_POOL', 5)\n",
    },
    { WIDGET_POOL: '(none)' },
  ],
  [
    'a function that defines a constant unless it is set',
    { 'app.php': `${DEFINES}require 'config-dist.php';\n`, 'config-dist.php': USES_DEFINES },
    { MODE: 'fast' },
  ],
  [
    'the same in a sample that is never run',
    { 'app.php': DEFINES, 'config-dist.php': USES_DEFINES },
    { MODE: '(unknown)' },
  ],
  [
    'flags whose stores are labelled, scaled or only a note',
    { 'src/a.c': GETOPT },
    { '--port': '80', '--peers': '(unknown)', '--store': '(unknown)', '--memory': '64' },
  ],
  [
    'keywords that a switch takes by their tokens',
    { 'src/readconf.c': TOKENS },
    { tries: '3', port: '443', hash: '(unknown)', compress: '(unknown)' },
  ],
  [
    'defaults where parsed flags are read',
    { 'src/Flags.java': PARSED_FLAGS },
    { '--host': 'localhost', '--wait': '5', '--tls-port': '(unknown)' },
  ],
])('%s', async (_, files, expected) => {
  const { source } = await settingsOf(files, 'auto');
  expect(Object.fromEntries(source.map((each) => [each.key, shown(each.default)]))).toEqual(expected);
});

test('a key that two classes declare with different defaults is a setting of each', async () => {
  const declaring = (name: string, port: number) => KEYS.replace('Keys', name).replace('80', String(port));
  const files = { 'src/Server.java': declaring('Server', 80), 'src/Admin.java': declaring('Admin', 81) };
  const { source } = await settingsOf({ ...files, 'src/NumberConfigKey.java': CONSTRUCTORS }, 'auto');
  expect(source.map(({ program, key, default: given }) => [program, key, shown(given)])).toEqual([
    ['Admin', 'net.port', '81'],
    ['Server', 'net.port', '80'],
    [undefined, 'net.limit', '(unknown)'],
  ]);
});

test('a key in a table of deprecated ones that leads to no store is ignored', async () => {
  const { source } = await settingsOf({ 'src/readconf.c': TOKENS }, 'auto');
  expect(source.filter(({ retired }) => retired === 'ignored').map(({ key }) => key)).toEqual(['compress']);
});
