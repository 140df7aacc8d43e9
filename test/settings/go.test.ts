import { describe, expect, test } from 'vitest';
import { TooLarge, Unreadable } from '../../src/base/errors.js';
import { piecesOf } from '../../src/code/languages/go/packages.js';
import { compareDefaults } from '../../src/fate/compare-defaults.js';
import { pairDeclarations } from '../../src/fate/pair-declarations.js';
import { defaultStands } from '../../src/fate/standing-defaults.js';
import { Catalog } from '../../src/settings/catalog.js';
import { readCode } from '../../src/settings/read-code.js';
import { shown } from './support.js';

/** In the texts, ´ stands for a backtick. */
function settingsIn(texts, selection = {}) {
  const files = Object.keys(texts).map((path) => ({ path, id: path }));
  const text = async ({ path }) => {
    if (texts[path] instanceof Error) throw texts[path];
    return texts[path].replaceAll('´', '`');
  };
  const passOver = (_, cause) => {
    if (!(cause instanceof TooLarge)) throw cause;
  };
  return readCode('go', { files, all: files, text, passOver, run: (task, input) => task.run(input), ...selection });
}

/** Each key with its default. */
async function defaults(texts, selection = {}) {
  const settings = await settingsIn(texts, selection);
  return Object.fromEntries(settings.map((each) => [each.key, shown(each.default)]));
}

const withFlags = (body, rest = '') =>
  `package main\nimport ("flag"; "fmt"; "os"; "runtime"; "strings"; "time")\n${rest}\nfunc main() {\n${body}\n}`;

describe('the default of a flag', () => {
  test.each([
    ['flag.Float64("a", float64(1)/2, "")', '', '0.5'],
    ['flag.Bool("a", *on, "")', 'var on = new(true)', 'true'],
    [
      'add("a", 1, 2)',
      'func add(s string, n ...int) {\nif len(n) > 1 { flag.Int(s, 2, "") } else { flag.Int(s, 0, "") }\n}',
      '2',
    ],
    ['flag.Int("a", 7/2, "")', '', '3'],
    ['flag.String("a", net.JoinHostPort("::1", "80"), "")', 'import "net"', '[::1]:80'],
    ['flag.Uint("a", 0644, "")', '', '644'],
    ['flag.Duration("a", time.Duration(n)*time.Second, "")', 'const n = 5', '5 s'],
    ['flag.Int("a", int(wait.Seconds()), "")', 'const wait = 2 * time.Minute', '120'],
    ['flag.String("a", fmt.Sprintf(":%d", port), "")', 'var port = 80', ':80'],
    ['flag.String("a", strings.Join([]string{"x", "y"}, ","), "")', '', 'x,y'],
    ['flag.Int("a", size(), "")', 'func size() int { return 3 }', '3'],
    ['n := 1\nif os.Getenv("MORE") != "" { n = 2 }\nflag.Int("a", n, "")', '', '1'],
    ['var o O\nflag.IntVar(&o.N, "a", 0, "")\nif o.N == 0 { o.N = 4 }', 'type O struct { N int }', '4'],
    ['var o O\no.T.Set("5m")\nflag.Var(&o.T, "a", "")', 'type O struct { T Span }\ntype Span int64', '5m'],
  ])('is worked out in %s', async (body, rest, expected) => {
    expect((await defaults({ 'main.go': withFlags(body, rest) }))['-a']).toBe(expected);
  });

  test.each([
    ['the system decides it', 'n := 1\nif runtime.GOOS == "linux" { n = 2 }\nflag.Int("a", n, "")', ''],
    ['a loop changes it', 'n := 1\nfor range os.Args { n++ }\nflag.Int("a", n, "")', ''],
    ['another function changes it', 'flag.Int("a", n, "")', 'var n = 1\nfunc init() {\n\tn = 2\n}'],
    ['a function has two results', 'flag.Int("a", f(), "")', 'func f() int { if g() { return 1 }; return 2 }'],
    ['the linker sets it', 'flag.String("a", Version, "")', 'var Version = "dev"'],
    ['it counts an enum', 'flag.Int("a", Second, "")', 'const (\nFirst = iota\nSecond\n)'],
    ['it has a name', 'l := Info\nflag.Var(&l, "a", "")', 'type L int\nconst Info L = 1\nfunc (L) String() string'],
    ['it leads back to itself', 'flag.Int("a", x, "")', 'const x = y\nconst y = x'],
    ['it never ends', 'flag.Int("a", f(1), "")', 'func f(n int) int { return f(n + 1) }'],
    ['a library fills it in', 'o := &O{}\nfmt.Sscan("", o)\nflag.Int("a", o.N, "")', 'type O struct { N int }'],
    ['two places differ', 'flag.Int("a", 1, "")\nflag.Int("a", 2, "")', ''],
    ['it is a sum without end', `flag.Int("a", ${'1+'.repeat(10_000)}1, "")`, ''],
  ])('is unknown where %s', async (_, body, rest) => {
    expect((await defaults({ 'main.go': withFlags(body, rest) }))['-a']).toBe('(unknown)');
  });

  test('is unknown where the file for each system gives its own', async () => {
    const files = { 'a_linux.go': 'package main\nconst n = 1', 'a_windows.go': 'package main\nconst n = 2' };
    expect(await defaults({ ...files, 'main.go': withFlags('flag.Int("a", n, "")') })).toEqual({ '-a': '(unknown)' });
  });

  test('comes through an interface that the program puts over the library', async () => {
    const rest = `type Binder interface { Text(name, value string, choices ...string) }
      type binder struct{}
      func (binder) Text(name, value string, choices ...string) { flag.String(name, value, "") }
      func bind(b Binder) { b.Text("a", "x") }`;
    expect(await defaults({ 'main.go': withFlags('', rest) })).toEqual({ '-a': 'x' });
  });
});

describe('a struct', () => {
  const struct = (name, tag, rest = '') => `package p\ntype ${name} struct {\nPort int ´${tag}:"port"´\n}\n${rest}`;

  test.each([
    ['config/a.go', struct('Config', 'toml'), '0'],
    ['config/a.go', struct('Config', 'default').replace('"port"', '"1"'), '1'],
    ['web/a.go', struct('ServerConfig', 'yaml', 'var DefaultServerConfig = ServerConfig{Port: 1}'), '1'],
    ['web/a.go', struct('Config', 'json', 'func DefaultConfig() Config { return Config{Port: 1} }'), '1'],
    ['web/a.go', struct('Config', 'yaml', 'func (c *Config) check() {\nif c.Port <= 0 {\nc.Port = 1\n}\n}'), '1'],
  ])('is a config in %s: %s', async (path, text, port) => {
    expect(await defaults({ [path]: text })).toEqual({ port });
  });

  test.each([
    ['config/a.go', struct('Config', 'json')],
    ['config/a.go', struct('Reply', 'yaml')],
    ['web/a.go', struct('ListOptions', 'yaml')],
  ])('is none in %s: %s', async (path, text) => {
    expect(await defaults({ [path]: text })).toEqual({});
  });

  test('has no default that holds only under another setting', async () => {
    const check = 'func (c *Config) check() {\nif c.secure {\nif c.Port == 0 {\nc.Port = 443\n}\n}\n}';
    expect(await defaults({ 'config/a.go': struct('Config', 'yaml', check) })).toEqual({ port: '(unknown)' });
  });

  test('has no known default where a copy of an empty field is filled in', async () => {
    const get = 'func (c *Config) port() int {\nport := c.Port\nif port == 0 {\nreturn 80\n}\nreturn port\n}';
    expect(await defaults({ 'config/a.go': struct('Config', 'yaml', get) })).toEqual({ port: '(unknown)' });
  });

  test('that is used twice has the defaults of each place', async () => {
    const rest = `type Config struct {\nA Part ´yaml:"a"´\nB Part ´yaml:"b"´\n}
      var DefaultConfig = Config{A: Part{Port: 1}, B: Part{Port: 2}}`;
    const found = await defaults({ 'config/a.go': struct('Part', 'yaml', rest) });
    expect(found).toMatchObject({ 'a.port': '1', 'b.port': '2' });
  });

  test('that a file and the environment both fill gives each setting once', async () => {
    const text = `package config\nimport "github.com/caarlos0/env/v11"
      type Config struct {\nPort int ´yaml:"port" env:"PORT" envDefault:"80"´\n}
      func load(c *Config) { env.Parse(c) }`;
    expect(await defaults({ 'config/a.go': text })).toEqual({ port: '80' });
  });

  test('has no known default for a field that has lost its flag, and that nothing reads', async () => {
    const text = `package config\nimport "flag"
      type Config struct {\nPort int ´yaml:"port"´\nOld bool ´yaml:"old"´\n}
      func (c *Config) add(f *flag.FlagSet) { f.IntVar(&c.Port, "port", 1, "") }`;
    expect(await defaults({ 'config/a.go': text })).toEqual({ port: '1', old: '(unknown)' });
  });

  test('takes the defaults of the flags that its tags name', async () => {
    const found = await defaults({ 'a.go': struct('Options', 'flag'), 'b.go': withFlags('flag.Int("port", 80, "")') });
    expect(found).toEqual({ port: '80' });
  });

  test("of a Kubernetes component gives its defaults to its twin's flags", async () => {
    const setter = 'func SetDefaults_KilnConfiguration(c *KilnConfiguration) {\nif c.Port == 0 {\nc.Port = 9\n}\n}';
    const twin = 'type KilnConfiguration struct { Port int }';
    const add = 'func add(c *KilnConfiguration) { flag.IntVar(&c.Port, "listen", c.Port, "") }';
    const found = await defaults({
      'apis/config/v1/types.go': struct('KilnConfiguration', 'json', setter),
      'main.go': withFlags('', `${twin}\n${add}`),
    });
    expect(found).toEqual({ port: '9', '--listen': '9' });
  });

  test('is the one that the watch names', async () => {
    const files = { 'a/a.go': struct('Whole', 'json'), 'b/b.go': struct('Whole', 'json') };
    expect(await defaults(files, { root: 'b.Whole' })).toEqual({ port: '0' });
    await expect(defaults(files, { root: 'Whole' })).rejects.toThrow('Whole is in both a/a.go and b/b.go');
    await expect(defaults(files, { root: 'Hole' })).rejects.toThrow('there is no struct Hole');
  });
});

const withConfig = (body, rest = '') => `package config
import ("net/http"; "example.com/kiln")
type Config struct {\nPort int ´yaml:"port"´\nListen int ´yaml:"listen"´\n}
type Other struct { Port int }
var DefaultConfig = Config{Listen: 80}
${rest}
func (c *Config) run(other *Other) error {\n${body}\n}`;

describe('a field that is left empty', () => {
  test.each([
    ['a test only refuses it', 'if c.Port == 0 {\nreturn errors.New("no port")\n}', '0'],
    ['a test only turns work on', 'if c.Port > 0 {\ngo serve()\n}', '0'],
    ["another struct's field is filled in", 'if other.Port == 0 {\nother.Port = 1\n}', '0'],
    ['an error only tells of it', 'if c.Port > 0 {\nreturn fmt.Errorf("%d is taken", c.Port)\n}', '0'],
    ['another struct is filled in from it', 'if other.Port == 0 {\nother.Port = c.Port\n}', '0'],
    ['it is filled in after other work', 'if c.Port == int(0) {\nwork(1)\nwork(2)\nwork(3)\nc.Port = 7\n}', '7'],
    ['what is made of it is tested', 'n := kiln.Round(c.Port)\nif n == 0 {\nreturn 80\n}', '(unknown)'],
    ['the standard library is given it', 's := http.Server{\nN: c.Port,\n}', '0'],
    ['it replaces a value when set', 'n := 5\nif c.Port > 0 {\nn = c.Port\n}', '5'],
    ['it replaces another setting when set', 'if c.Port != 0 {\nc.Listen = c.Port\n}', '80'],
    [
      'a copy in another struct is filled in',
      'other.Port = c.Port\nif other.Port == 0 {\nother.Port = 1\n}',
      '(unknown)',
    ],
    ['something else is returned', 'if c.Port > 0 {\nreturn c.Port\n}\nreturn 80', '(unknown)'],
    ['a library is given it in a struct', 'o := kiln.Options{\nN: c.Port,\n}', '(unknown)'],
    ['a library is given it in a call', 'kiln.WithPort(c.Port)', '(unknown)'],
  ])('where %s', async (_, body, port) => {
    expect((await defaults({ 'config/a.go': withConfig(body) })).port).toBe(port);
  });
});

test('what stands in for a table that is left out is no default of its keys where the table is there', async () => {
  const text = `package config
    type Config struct {\nKiln *Kiln ´yaml:"kiln"´\n}
    type Kiln struct {\nHeat int ´yaml:"heat"´\n}
    func start(c Config) {\nif c.Kiln == nil {\nc.Kiln = &Kiln{Heat: 900}\n}\n}`;
  const heat = (await settingsIn({ 'config/a.go': text })).find(({ key }) => key === 'kiln.heat');
  expect([heat.default, heat.withoutTable].map(shown)).toEqual(['0', '900']);
});

describe('a variable', () => {
  test('that is read by a function within a function has the default that the outer one passes', async () => {
    const text = `package config\nimport "os"
      func textOr(name string) func(usual string) string {
        return func(usual string) string { if s := os.Getenv(name); s != "" { return s }; return usual }
      }
      func Level(name string) func() string { read := textOr(name); return func() string { return read("low") } }
      var Heat = Level("KILN_HEAT")`;
    expect(await defaults({ 'a.go': text })).toEqual({ KILN_HEAT: 'low' });
  });

  test('that is an address has the default that its parts are joined to', async () => {
    const text = `package config\nimport ("net"; "os")
      func Listen() string {
        host, port, err := net.SplitHostPort(os.Getenv("KILN_ADDRESS"))
        if err != nil { host, port = "127.0.0.1", "80" }
        return net.JoinHostPort(host, port)
      }`;
    expect(await defaults({ 'a.go': text })).toEqual({ KILN_ADDRESS: '127.0.0.1:80' });
  });

  test('in a map has the default that its entry holds both as text and parsed', async () => {
    const text = `package config\nimport ("os"; "time")
      type entry struct { text, other string; list []string; wait time.Duration; on bool }
      func read() { parse(os.Environ()) }
      var all = map[string]entry{
        "HOSTS": {list: []string{"a", "b"}, text: "a,b"},
        "KEEP": {wait: 24 * time.Hour * 30, text: "30"},
        "FAST": {on: true, text: "1"},
        "KEY_FILE": {other: "KEY"},
      }`;
    expect(await defaults({ 'a.go': text })).toEqual({ HOSTS: 'a,b', KEEP: '30', FAST: 'true', KEY_FILE: '(unknown)' });
  });

  test('of gosettings has its old names, and the default of the field that it is stored in', async () => {
    const text = `package config\nimport ("github.com/qdm12/gosettings"; "github.com/qdm12/gosettings/reader")
      type Kiln struct { Heat *uint16 }
      func (k *Kiln) setDefaults() { k.Heat = gosettings.DefaultPointer(k.Heat, 900) }
      func (k *Kiln) read(r *reader.Reader) (err error) {
        k.Heat, err = r.Uint16Ptr("HEAT", reader.RetroKeys("WARMTH"))
        return err
      }`;
    expect(await settingsIn({ 'a.go': text })).toMatchObject([
      { key: 'HEAT', aliases: ['WARMTH'], default: { value: '900' } },
    ]);
  });
});

test("a key keeps viper's default where the program only respells an empty value", async () => {
  const text = `package config\nimport "github.com/spf13/viper"
    type Config struct { Schedule string }
    func load() { viper.SetDefault("schedule", "0"); var c Config; viper.Unmarshal(&c) }
    func check(c *Config) {\nif c.Schedule == "0" || c.Schedule == "" {\nc.Schedule = ""\n}\n}`;
  expect(await defaults({ 'a.go': text })).toEqual({ schedule: '0' });
});

describe('an unknown default', () => {
  const flag = withFlags(
    'n := base * runtime.NumCPU()\nflag.Int("a", n, "Workers.")',
    'const base = 2\nconst other = 7',
  );
  const variable = withFlags('dir := os.Getenv("KILN_DIR")\nuse(dir)\nwork(1)');
  const field = withConfig(
    'if c.Port == 0 {\nlog.Printf("none")\nc.Port = free()\n}\nwork(1)',
    'func free() int {\nreturn kiln.Free(9)\n}',
  );
  const getter = withConfig('if c.Port == 0 {\nreturn usual\n}', 'const usual = 80');
  const helper = withFlags(
    'flag.Int("a", pick(os.Args), "")',
    'const few = 2\nfunc pick(all []string) int {\nif len(all) > 9 { return 1 }\nreturn few\n}',
  );
  const flagOf = (value, rest) => withFlags(`flag.Int("a", ${value}, "")`, rest);
  const level = withConfig('', 'type Level int\nconst (\nLow Level = iota\nMiddle\n)').replace(
    'Port int',
    'Port Level',
  );

  test.each([
    ['same', 'Workers.', 'Threads.', flag],
    ['same', 'other = 7', 'other = 8', flag],
    ['same', 'n := ', '// Why.\n  n := ', flag],
    ['unsure', 'base = 2', 'base = 3', flag],
    ['unsure', 'base *', 'base +', flag],
    ['same', 'work(1)', 'work(2)', variable],
    ['unsure', 'use(dir)', 'if len(dir) < other() {\ndir = home()\n}', variable],
    ['same', 'work(1)', 'work(2)', field],
    ['same', '"none"', '"no port"', field],
    ['unsure', 'Free(9)', 'Free(8)', field],
    ['unsure', 'usual = 80', 'usual = 81', getter],
    ['unsure', 'few = 2', 'few = 3', helper],
    ...[
      flagOf('f()', 'func f() int {\nif runtime.NumCPU() > k { return 8 }\nreturn 1\n}'),
      flagOf('n', 'var n int\nfunc init() {\nn = runtime.NumCPU() * k\n}'),
      flagOf('k*runtime.NumCPU()/2 + 1 + 2 + 3 + 4'),
      flagOf('kiln.Pick(all)', `var all = []int{${'1, '.repeat(20)}k}`),
      flagOf('kiln.Pick(append(kiln.All(), k))'),
      withFlags('n := 1\nif runtime.NumCPU() > k {\nn = 4\n}\nflag.Int("a", n, "")'),
      withFlags('_, n := f(runtime.NumCPU())\nflag.Int("a", n, "")', 'func f(m int) (int, int) { return m, m * k }'),
      withFlags('use(kiln.Either(os.Getenv("KILN_SIZE"), k))'),
      withFlags('n, err := kiln.Parse(os.Getenv("KILN_SIZE"))\nif err != nil {\nn = k\n}'),
      withFlags('switch os.Getenv("KILN_SIZE") {\ncase "big":\nuse(9)\ndefault:\nuse(k)\n}'),
      withFlags('if v := os.Getenv("KILN_SIZE"); v != "" {\nreturn kiln.Parse(v)\n}\nreturn kiln.Size(k)'),
      withConfig('if c.Port != 0 {\nreturn c.Port\n}\nreturn k'),
      withConfig('if c.Port == 0 {\nserve(k)\n}'),
      withConfig('n := kiln.Free(k)\nif c.Port > 0 {\nn = c.Port * 2\n}'),
      withConfig('fill(&c.Port, k)'),
      withConfig('serve(orUsual(c.Port, 1))', 'func orUsual(a, b int) int { return kiln.Pick(a, b*k) }'),
    ].map((text) => ['unsure', 'k = 2', 'k = 3', `${text}\nconst k = 2\n`]),
    ['unsure', 'time.Second', 'time.Minute', flagOf('kiln.Jitter(wait)', 'const wait = 5 * time.Second')],
    ['unsure', '= Low', '= High', flagOf('usual', 'const (\nLow = iota\nHigh\n)\nconst usual = Low')],
    ['unsure', 'Low Level', 'High Level', level],
    ['same', 'Middle', 'Half', level],
    [
      'same',
      'use(v, 2)',
      'use(v, 3)',
      withFlags([1, 2].map((n) => `if v := os.Getenv("KILN_${n}"); v != "" {\nuse(v, ${n})\n}`).join('\n')),
    ],
  ])('is %s when %s becomes %s', async (expected, old, now, text) => {
    const at = async (version, code) => {
      const [{ key, default: source }] = await settingsIn({ 'config/a.go': code });
      expect(source.kind).toBe('unknown');
      return { version, key, source };
    };
    const compared = compareDefaults(await at('v1', text), await at('v2', text.replace(old, now)));
    expect(compared ? 'unsure' : 'same').toBe(expected);
  });

  test.each([
    ['k = 2', 'k = 3', false],
    ['+ 4', '+ 5', false],
    ['return runtime.NumCPU()', 'n := runtime.NumCPU()\nreturn n', true],
  ])('that many settings share, where %s becomes %s, stands: %s', async (was, is, stands) => {
    const body = [...'abcde'].map((name) => `flag.Int("${name}", f(), "")`).join('\n');
    const text = withFlags(body, 'const k = 2\nfunc f() int {\nreturn runtime.NumCPU()*k + 4\n}');
    const [olds, news] = await Promise.all([text, text.replace(was, is)].map((each) => settingsIn({ 'a.go': each })));
    const rows = olds.map((old, at) => ({ key: old.key, doubt: 'unknown', old, setting: news[at] }));
    const lines = { before: { values: [] }, after: { values: [] }, touched: [] };
    expect(rows.map(defaultStands(rows, lines))).toEqual(Array(5).fill(stands));
  });
});

describe('a subcommand', () => {
  const withCobra = (heat) => `package main\nimport "github.com/spf13/cobra"
func newRoot(app App) *cobra.Command {
  root, pot, tile := &cobra.Command{Use: "oven"}, &cobra.Command{Use: "pot"}, &cobra.Command{Use: "tile"}
  root.PersistentFlags().Bool("quiet", false, "")
  pot.PersistentFlags().Bool("wet", false, "")
  pot.AddCommand(newFire(app, 900))
  tile.AddCommand(newBake(app))
  root.AddCommand(pot, tile)
  return root
}
func newFire(app App, _ int) *cobra.Command {
  cmd := &cobra.Command{Use: "fire NAME"}
  cmd.Flags().Int("heat", 900, "")
  return cmd
}
func newBake(app App) *cobra.Command {
  cmd := &cobra.Command{Use: "fire"}
  cmd.Flags().Int("heat", ${heat}, "")
  return cmd
}`;
  const names = (settings) => settings.map(({ command = '', key }) => `${command} ${key}`.trim()).sort();

  test('of cobra is named with those above it', async () => {
    const found = await settingsIn({ 'main.go': withCobra(700) });
    expect(names(found)).toEqual(['--quiet', 'pot --wet', 'pot fire --heat', 'tile fire --heat']);
  });

  test('is named by the caller of the function that makes it, and takes no flags of a mere namesake', async () => {
    const text = `package main\nimport ("github.com/spf13/cobra"; "github.com/spf13/pflag")
      func (Heat) Bind(f *pflag.FlagSet) { f.Int("heat", 1, "") }
      func (Glaze) Bind(f *pflag.FlagSet) { f.Int("glaze", 1, "") }
      type Heat struct{}
      type Glaze struct{}
      func newFire(use string) *cobra.Command { c := &cobra.Command{Use: use + " NAME"}; Heat{}.Bind(c.Flags()); return c }
      func group(parent *cobra.Command, child *cobra.Command) { parent.AddCommand(child) }
      func newPot() { pot := &cobra.Command{Use: "pot"}; group(pot, newFire("fire")); plugin().Bind(pot.Flags()) }`;
    expect(names(await settingsIn({ 'main.go': text }))).toEqual(['--glaze', 'pot fire --heat']);
  });

  test('of urfave/cli is named with those above it', async () => {
    const text = `package main\nimport "github.com/urfave/cli/v3"
      var fire = &cli.Command{Name: "fire", Action: run, Flags: []cli.Flag{&cli.IntFlag{Name: "heat"}}}
      var pot = &cli.Command{Name: "pot", Commands: []*cli.Command{fire}}
      var app = &cli.Command{Name: "oven", Version: "1", Commands: []*cli.Command{pot}}`;
    expect(names(await settingsIn({ 'main.go': text }))).toEqual(['pot fire --heat']);
  });

  test('is compared by itself once its default parts from one that it shared', async () => {
    const at = async (heat) => new Catalog(await settingsIn({ 'main.go': withCobra(heat) }), 'source');
    const { pairs } = pairDeclarations('--heat', '--heat', await at(900), await at(700));
    expect(pairs.map(([old, now]) => [now.command, shown(old.default), shown(now.default)])).toEqual([
      ['pot fire', '900', '900'],
      ['tile fire', '900', '700'],
    ]);
  });
});

describe('a file', () => {
  const main = withFlags('flag.Int("a", 1, "")');

  test('is split where its declarations start, and not in texts, comments or bodies', () => {
    const text =
      'var a, b = `\nfunc no() {`, "}"\n/* type no */\n  func (s *S[T]) M() { var no int }; const (\nc = 1\n)';
    expect(piecesOf(text).map(({ names }) => names)).toEqual([['a', 'b'], ['S.M'], ['c']]);
  });

  test('that is too large is an asset, but one that could not be read may hold settings', async () => {
    expect(await defaults({ 'main.go': main, 'assets.go': new TooLarge('git', 'large') })).toEqual({ '-a': '1' });
    await expect(defaults({ 'main.go': main, 'b.go': new Unreadable('git', 'absent') })).rejects.toThrow('absent');
  });

  test('of a program for developers is left out', async () => {
    expect(await defaults({ 'internal/tools/lint/main.go': main })).toEqual({});
  });
});
