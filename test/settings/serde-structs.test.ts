import { expect, test } from 'vitest';
import { sourceDefaults } from './support.js';

const SOURCE = { files: 'src/**/*.rs', root: 'Config' };
const D = '#[derive(Deserialize)]';
const defaults = (code: string, others = {}) => sourceDefaults({ 'src/lib.rs': code, ...others }, SOURCE);

test('a default comes from the type, a function or a constant, and is never guessed', async () => {
  const code = `
    use crate::limits::{self, RETRIES as TRIES};
    ${D} struct Config {
      required: u8,
      optional: Option<u8>,
      #[serde(default)] flag: bool,
      #[serde(default)] name: String,
      #[serde(default)] tags: Vec<String>,
      #[serde(default)] headers: HashMap<String, String>,
      #[serde(default = "retries")] retries: u32,
      #[serde(
        default = "limits::size", // bytes
        skip_serializing_if = "is_zero"
      )] size: Option<usize>,
      #[serde(default = "Config::port")] port: u16,
      #[serde(default = "threads")] threads: usize,
      #[serde(default = "shell")] shell: String,
      #[serde(default = "wait")] wait: Duration,
      #[serde(default = "retries", with = "text")] converted: u32,
      #[serde(default = "circle")] circle: u8,
      #[serde(skip)] cache: u8,
      #[cfg(test)] probe: u8,
    }
    fn retries() -> u32 { TRIES + 1 }
    impl Config { fn port() -> u16 { 8_080 } }
    fn threads() -> usize { num_cpus::get() }
    #[cfg(unix)] fn shell() -> String { "sh".into() }
    #[cfg(windows)] fn shell() -> String { "cmd".into() }
    fn wait() -> Duration { Duration::from_secs(1) }
    fn circle() -> u8 { circle() }
    #[cfg(test)] mod tests { fn retries() -> u32 { 0 } ${D} struct Config { fake: u8 } }`;
  const limits = 'pub const RETRIES: u32 = 2; pub fn size() -> Option<usize> { Some(4 * 1024) }';
  expect(await defaults(code, { 'src/limits.rs': limits, 'src/other.rs': 'pub fn size() -> u8 { 1 }' })).toEqual({
    required: '(none)',
    optional: '(none)',
    flag: 'false',
    name: '',
    tags: '[]',
    headers: '{} opaque',
    retries: '3',
    size: '4096',
    port: '8080',
    threads: '(unknown)',
    shell: '(unknown)',
    wait: '1 s opaque',
    converted: '(unknown)',
    circle: '(unknown)',
  });
});

test('a table takes its defaults from Default, derived or written', async () => {
  const code = `
    ${D} struct Config { #[serde(default)] written: Written, derived: Derived, #[serde(default)] split: Split }
    ${D} #[serde(default)] struct Written { a: u8, b: u8, c: u8, d: Option<u8>, e: Option<u8> }
    impl Default for Written {
      fn default() -> Self { let b = cpus(); Self { a: 1, b, e: Some(Default::default()), ..Self::base() } }
    }
    impl Written { fn base() -> Self { Written { a: 9, b: 9, c: 3, d: Some(4), e: None } } }
    #[derive(Default, serde::Deserialize)] #[serde(default)] struct Derived { a: f32, #[serde(default = "yes")] b: bool }
    ${D} struct Split { #[serde(default)] on: bool, needed: u8 }
    impl Default for Split { fn default() -> Self { Self { on: yes(), needed: 5 } } }
    fn yes() -> bool { true }`;
  expect(await defaults(code)).toEqual({
    written: '(none)',
    'written.a': '1',
    'written.b': '(unknown)',
    'written.c': '3',
    'written.d': '4',
    'written.e': '(unknown)',
    derived: '(none)',
    'derived.a': '0',
    'derived.b': 'true',
    split: '(none)',
    'split.on': 'false or true',
    'split.needed': '5',
  });
});

test('keys follow rename, flatten, maps and lists', async () => {
  const code = `
    #[cfg_attr(feature = "serde", derive(Deserialize), serde(rename_all = "kebab-case"))]
    struct Config {
      max_depth: u8,
      #[serde(rename(serialize = "out", deserialize = "in"))] input: u8,
      r#type: u8,
      #[serde(flatten)] base: Base,
      #[serde(default)] agents: Agents,
      routes: Option<Vec<Box<Base>>>,
    }
    type Agents = std::collections::BTreeMap<String, Base>;
    ${D} #[serde(rename_all = "camelCase")] struct Base { api_key: String }`;
  expect(Object.keys(await defaults(code))).toEqual([
    ...['max-depth', 'in', 'type', 'apiKey'],
    ...['agents', 'agents.*.apiKey', 'routes', 'routes.*.apiKey'],
  ]);
});

test('an enum gives its variant as the config file spells it, and the keys of its variants', async () => {
  const code = `
    ${D} struct Config { #[serde(default)] mode: Mode, #[serde(default = "other")] other: Mode, store: Store }
    #[derive(Default, Deserialize)] #[serde(rename_all = "snake_case")]
    enum Mode { #[serde(rename = "off")] Never, #[default] ReadOnly }
    fn other() -> Mode { Mode::Never }
    ${D} #[serde(tag = "kind")] enum Store { Memory, Disk { #[serde(default)] sync: bool } }`;
  expect(await defaults(code)).toEqual({
    mode: 'read_only',
    other: 'off',
    store: '(none)',
    'store.kind': '(none)',
    'store.sync': 'false',
  });
});

test('where it cannot see below a key, it says so', async () => {
  const code = `
    use elsewhere::Tls;
    ${D} struct Config { #[serde(default)] tls: Tls, peers: Vec<Manual>, tree: Tree, #[serde(flatten)] rest: toml::Table }
    struct Manual { hidden: u8 }
    ${D} struct Tree { children: Vec<Tree> }`;
  expect(await defaults(code, { 'src/namesake.rs': `${D} struct Tls { wrong: u8 }` })).toEqual({
    tls: '(unknown) opaque',
    peers: '(none) opaque',
    tree: '(none)',
    'tree.children': '(none) opaque',
    '*': '(none) opaque',
  });
});

test('a root that is missing or ambiguous, or a file that cannot be read, is never "no settings"', async () => {
  const root = `${D} struct Config { a: u8 }`;
  expect(await defaults(`${D} struct Konfig { a: u8 }`)).toMatch(/no struct Config derives .* did you mean Konfig\?/);
  expect(await sourceDefaults({ 'README.md': '' }, SOURCE)).toMatch(/there is no file/);
  expect(await defaults(root, { 'src/big.rs': ' '.repeat(9 * 1024 * 1024) })).toMatch(/src\/big.rs is 9 MiB/);
  const twice = { 'src/a.rs': root, 'src/b.rs': `${D} struct Config { b: u8 }` };
  expect(await sourceDefaults(twice, SOURCE)).toMatch(/Config is in both src\/a.rs and src\/b.rs/);
  expect(await sourceDefaults(twice, { ...SOURCE, root: 'b::Config' })).toEqual({ b: '(none)' });
  expect(await defaults('#[cfg(test)] mod a;', twice)).toEqual({ b: '(none)' });
});

test('structs that multiply one another are refused', async () => {
  const levels = Array.from({ length: 30 }, (_, n) => `${D} struct S${n} { a: S${n + 1}, b: S${n + 1} }`);
  expect(await defaults(`${D} struct Config { s: S0 } ${levels.join('\n')}`)).toMatch(
    /over the limit of 50000 settings/,
  );
});

test.each([
  ['end the file', '', '(unknown)'],
  ['have an item after them', 'fn port() -> u16 { 80 }\n', '80'],
])('tests that %s hide nothing and add nothing', async (_, after, port) => {
  const config = `${D} struct Config { #[serde(default = "port")] port: u16 }\n`;
  const tests = '#[cfg(test)]\nmod tests {\n    fn port() -> u16 { 1 }\n}\n';
  expect(await defaults(config + tests + after)).toEqual({ port });
});

test('fields at the margin are part of their struct, and a module of tests at the end is not', async () => {
  const struct = `${D}\nstruct Config {\n#[serde(default)]\nport: u16,\n#[serde(default)]\npub wait: u8,\n}\n`;
  const tests = `#[cfg(test)]\nmod tests {\n    ${D} struct Config { fake: u8 }\n}\n`;
  expect(await defaults(struct + tests)).toEqual({ port: '0', wait: '0' });
});

test('the types of a named config are followed into the crates that it names, and on from those', async () => {
  const files = {
    'crates/app/src/lib.rs': `${D} struct Config { net: app_net::Net }`,
    'crates/app-net/src/lib.rs': `${D} pub struct Net { #[serde(default = "app_base::port")] port: u16 }`,
    'crates/app-base/src/lib.rs': 'pub fn port() -> u16 { 80 }',
  };
  const found = await sourceDefaults(files, { files: 'crates/app/src/*.rs', root: 'Config' });
  expect(found).toEqual({ net: '(none)', 'net.port': '80' });
});
