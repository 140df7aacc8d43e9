import { describe, expect, test } from 'vitest';
import { compareDefaults } from '../../src/fate/compare-defaults.js';
import { Catalog } from '../../src/settings/catalog.js';
import { CODE_SETTINGS } from '../../src/settings/read-code.js';
import { namesOf } from '../../src/settings/setting.js';
import { shown } from './support.js';

const READERS = { go: 'go', rs: 'rust', py: 'python', js: 'javascript' };

/** In the texts, ´ stands for a backtick. */
async function settingsIn(files: Record<string, string>) {
  const texts = Object.entries(files).map(([path, text]) => [path, text.replaceAll('´', '`')]);
  const reader = READERS[texts[0][0].split('.').pop()];
  return (await CODE_SETTINGS.run({ reader, texts, paths: Object.keys(files) })).settings;
}

const defaults = async (files) =>
  Object.fromEntries((await settingsIn(files)).map((each) => [each.key, shown(each.default)]));
const go = (code: string, imports = '') => `package main\nimport ("flag"; "os"; "strconv"; ${imports})\n${code}`;
const PARSER = 'import argparse\np = argparse.ArgumentParser()\n';

test.each([
  ['set_defaults after the flag', `p.add_argument("--a", default=1)\np.set_defaults(a=2)`, '2'],
  ['a default after set_defaults', `p.set_defaults(a=2)\np.add_argument("--a", default=1)`, '1'],
  ['no default after set_defaults', `p.set_defaults(a=2)\np.add_argument("--a")`, '2'],
  ['arguments from a table', `how = {"default": 3}\np.add_argument("--a", **how)`, '3'],
  ['arguments that are not known', `p.add_argument("--a", **load())`, '(unknown)'],
])('argparse takes the later of its defaults: %s', async (_, code, expected) => {
  expect(await defaults({ 'a.py': PARSER + code })).toEqual({ '--a': expected });
});

test('a flag that appends keeps its default', async () => {
  const found = await settingsIn({ 'a.py': `${PARSER}p.add_argument("--a", action="append", default=["x"])` });
  expect(found).toMatchObject([{ key: '--a', keepsDefault: true }]);
});

test("configparser's dictionary of defaults gives settings", async () => {
  const code = 'KNOWN = {"net": {"port": 80}}\ndef load(parser):\n    parser.read_dict(KNOWN)\n';
  expect(await defaults({ 'a.py': code })).toEqual({ net: '(none)', 'net.port': '80' });
});

test.each([
  ['', ['max_age', 'APP_MAX_AGE']],
  [', alias_generator=to_camel', ['maxAge', 'MAXAGE']],
  [', alias_generator=lambda name: "x_" + name', ['x_max_age', 'X_MAX_AGE']],
])("pydantic's names follow its config%s", async (more, names) => {
  const code = `class Settings(BaseSettings):\n    model_config = SettingsConfigDict(env_prefix="app_"${more})\n    max_age: int = 1\n`;
  expect((await settingsIn({ 'a.py': code })).map(namesOf)).toEqual([names]);
});

test.each([
  ['kebab', '--max-age'],
  ['kebab-case', '--max-age'],
  ['snake', '--max_age'],
  ['camelCase', '--maxAge'],
])('clap spells its flags by rename_all = %s', async (rule, flag) => {
  const code = `use clap::Parser;\n#[derive(Parser)]\n#[command(rename_all = "${rule}")]\nstruct Cli { #[arg(long)] max_age: u8 }`;
  expect(await defaults({ 'src/main.rs': code })).toEqual({ [flag]: '(none)' });
});

test.each([
  ['const ZERO = 0;\nconst a = process.env.PORT ?? (ZERO ?? 5);', '0'],
  ['const a = process.env.PORT || process.env.OTHER || 5;', '5'],
  ['const a = [args.port, process.env.PORT, 5].map((x) => parseInt(x)).find((x) => x);', '5'],
  ['if (!process.env.PORT) process.env.PORT = "5";', '5'],
  ['function f() { let a = parseInt(process.env.PORT); if (!process.env.PORT) { a = 5; } }', '5'],
  ['function f() { let a = 5; if (process.env.PORT) a = Number(process.env.PORT); }', '5'],
  ['const a = process.env.PORT !== undefined ? Math.max(0, Number(process.env.PORT)) : 5;', '5'],
  ['process.env.MODE = "x";\nconst a = process.env.PORT ?? 5;', '5'],
  ['function f() { let a = 5; if (process.env.ON) a = process.env.PORT; }', '(none)'],
  ['if (process.env.PORT === "off" || process.env.PORT === "auto") f();', '(none)'],
])('a fallback in JavaScript: %s', async (code, expected) => {
  expect((await defaults({ 'a.js': code })).PORT).toBe(expected);
});

test("a health check's own guess is not the program's default", async () => {
  const files = {
    'server.js': 'listen(process.env.PORT ?? 80);',
    'extra/healthcheck.js': 'ask(process.env.PORT ?? 1);',
  };
  expect(await defaults(files)).toEqual({ PORT: '80' });
  const used = { ...files, 'server.js': "require('./extra/healthcheck');" };
  expect(await defaults(used)).toEqual({ PORT: '1' });
});

describe('in Go', () => {
  const CONFIG = 'type config struct {\nPort int ´yaml:"port"´\nName string ´yaml:"name"´\n}\n';
  const load = (body = '') => `func loadConfig() { yaml.Unmarshal(nil, &c)\n${body}\n}\n`;

  test.each([
    [
      'a wrapper gives a function',
      `func Uint(key string, initial uint) func() uint {
        return func() uint {
          if s := os.Getenv(key); s != "" { if n, err := strconv.Atoi(s); err == nil { return uint(n) } }
          return initial
        }
      }
      var Port = Uint("PORT", 80)`,
    ],
    ['a package of its own reads it', 'const key = "PORT"\nvar port = env.Get(key, "80")'],
  ])('a variable has its default where %s', async (_, code) => {
    expect(await defaults({ 'main.go': go(code, '"example.org/pkg/env"') })).toEqual({ PORT: '80' });
  });

  test.each([
    [
      'the variable that is read into',
      `var c = &config{Port: 80, Name: "a"}\n${load()}func set(n int) {\nc.Port = n\n}`,
    ],
    [
      'that variable, beside an empty twin',
      `var c = &config{Port: 80, Name: "a"}\n${load()}func peekConfig() { yaml.Unmarshal(nil, &config{}) }`,
    ],
    ['a fallback', `var c config\n${load('if c.Port == 0 {\nc.Port = 80\n}')}`],
    ['a call of mergo', `var c config\n${load('mergo.Merge(&c, config{Port: 80})')}`],
  ])("a field's default may stand in %s", async (_, code) => {
    const found = await defaults({ 'main.go': go(CONFIG + code, '"gopkg.in/yaml.v3"; "dario.cat/mergo"') });
    expect(found.port).toBe('80');
  });

  test.each([
    ['the flag', 'func main() { flag.Int("port", 80, "") }'],
    ['a fallback on its pointer', 'var p = flag.Int("port", 0, "")\nfunc main() {\nif *p == 0 {\n*p = 80\n}\n}'],
    [
      'a fallback on its variable',
      'func main() {\nvar p int\nflag.IntVar(&p, "port", 0, "")\nif p == 0 {\np = 80\n}\n}',
    ],
    ['another file', 'func main() { flag.Int("port", usual, "") }'],
  ])("a flag's default may stand in %s", async (_, code) => {
    expect(await defaults({ 'main.go': go(code), 'b.go': 'package main\nconst usual = 80' })).toEqual({
      '--port': '80',
    });
  });

  test('a group of flags is open where an outside package of its name adds flags', async () => {
    const code =
      'func main() {\nflag.Int("web.port", 1, "")\nflag.Int("db.port", 1, "")\nweb.AddFlags(flag.CommandLine)\n}';
    const catalog = new Catalog(await settingsIn({ 'main.go': go(code, '"example.org/acme/kit/web"') }), 'source');
    expect([catalog.hides('--web.address'), catalog.hides('--db.address')]).toEqual([true, false]);
  });

  test('a list that becomes a map has another type', async () => {
    const typeOf = async (type: string) =>
      (await settingsIn({ 'config/a.go': `package config\ntype Config struct {\nTags ${type} ´yaml:"tags"´\n}` }))[0]
        .type;
    expect([await typeOf('[]string'), await typeOf('map[string]string')]).toEqual(['list', 'table']);
  });

  test('the structs of data files are no settings', async () => {
    const reading = (name: string) => `package ${name}\nimport "encoding/json"
      type Config struct {\nSize int ´json:"${name}_size"´\n}\nfunc loadConfig() { var c Config; json.Unmarshal(nil, &c) }`;
    const files = { 'config/a.go': reading('config'), 'models/a/a.go': reading('a'), 'models/b/b.go': reading('b') };
    expect(Object.keys(await defaults(files))).toEqual(['config_size']);
  });

  test('the keys that a parser matches have the defaults of the fields that they fill', async () => {
    const names = [...'abcdefghij'];
    const code = `type Options struct { ${names.map((name) => `${name.toUpperCase()} int`).join('; ')} }
      func (o *Options) readConfig(key string, v int) {\nswitch key {\n${names.map((name) => `case "${name}":\no.${name.toUpperCase()} = v\n`).join('')}}\n}
      func fill(o *Options) {\nif o.A == 0 {\no.A = 80\n}\n}`;
    expect(await defaults({ 'main.go': go(code) })).toMatchObject({ a: '80', j: '(unknown)' });
  });
});

test.each([
  ['raise ValueError("old_mode was removed")', 'refused'],
  ['raise ValueError("old_mode must be a text")', undefined],
  ['raise ValueError("old_mode is no longer supported with tls")', undefined],
  ['log("old_mode is ignored when tls is on")', undefined],
])('a key that is only read for %s is %s', async (reaction, retired) => {
  const others = [...'abcdefgh'].map((key) => `    config.get("${key}", 1)\n`).join('');
  const code = `def read(config):\n${others}    if config.get("old_mode"):\n        ${reaction}\n`;
  const [last] = (await settingsIn({ 'config.py': code })).filter(({ key }) => key === 'old_mode');
  expect([last.key, last.retired]).toEqual(['old_mode', retired]);
});

test.each([
  ['LOG_LEVEL', 'Info', 'info', false],
  ['LOG_LEVEL', 'Info', 'warn', true],
  ['ADMIN_NAME', 'Admin', 'admin', true],
])('the default of %s goes from %s to %s, and that this is a change is %s', (key, before, after, isChange) => {
  const side = (value: string) => ({ key, version: value, source: { kind: 'value', value } as const });
  expect(compareDefaults(side(before), side(after))).toEqual(isChange ? { before, after } : undefined);
});
