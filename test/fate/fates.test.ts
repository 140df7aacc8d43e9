import { beforeAll, expect, test } from 'vitest';
import { fatesBetween, statusesAt } from '../../src/fate/fates.js';
import type { Span } from '../../src/upstream/git/span.js';
import { namedVersion } from '../../src/upstream/git/versions.js';
import type { Upstream } from '../../src/upstream/upstream.js';
import { TestUpstream } from '../support/upstream.js';

const lines = (...all: string[]) => `${all.join('\n')}\n`;

// None of these languages' files declares settings in a way that a reader knows.
const BEFORE = {
  'src/config.erl': lines(
    'load(C) ->',
    ...['pool_size', 'rules_file', 'old_cache', 'dns_anchor', 'spare_slots', 'log_style', 'zone_hint', 'idle_wait'].map(
      (name) => `  get(C, "${name}"),`,
    ),
    '  get(C, "max_conns"), get(C, "wire_codec"), get(C, "relay_port"), get(C, "trace_ids").',
  ),
  'bin/start.sh': lines(
    'echo "$WIDGET_PASSWORD $WIDGET_PROXY $WIDGET_HOME_DIR"',
    'case "$1" in',
    '  "--legacy") old=1 ;;',
    'esac',
  ),
  'src/main.swift': lines('switch command {', 'case "branch": branch()', 'case "sync": sync()', '}'),
  'src/env.lua': lines('a = env.WIDGET_USER', 'b = env.WIDGET_PIN', 'c = env.WIDGET_HOST', 'd = env.WIDGET_ZONE'),
  'src/look.dart': lines(
    '  font_gap: Size,',
    '  thin_lines: bool,',
    '  hot_keys: Keys,',
    '  hot_keys: none(),',
    'fun hot_keys() {',
  ),
  'lib/api.lua': lines('function parseFile(path)', 'end', 'function readAll(path)', '  useEffect()', 'end'),
  'widget.conf': lines('# pool_size 4', 'relay_port 25', 'wire_codec fast'),
  'docs/config.md': lines('Set `relay_port`, `wire_codec` and `pool_size`.'),
};
const AFTER = {
  'src/config.erl': lines(
    'REMOVED_KEYS = [',
    '  "old_cache",',
    '].',
    'load(C) ->',
    '  get(C, "pool_size"), get(C, "log_style"), get(C, "idle_wait"), get(C, "trace_ids"), get(C, "burst_limit"),',
    '  throw("`rules_file` is now `rules.path`"),',
    '  warn("option dns_anchor ignored: nothing reads it"),',
    '  warn("log_style is deprecated and will be removed, use log_format instead"),',
    '  warn("idle_wait is ignored when polling is on"),',
    '  % zone_hint was here',
    '  Relay_port = 25, Stats = #{"relay_port" => Relay_port},',
    '  Codec = Conf.wire_codec, max_conns = 3.',
  ),
  'src/migrate.erl': lines('drop(C) -> delete(C, "spare_slots"), move(C, "hot_keys").'),
  'src/env.lua': lines(
    'if (env.WIDGET_USER || env.WIDGET_PIN) {',
    '  throw("see the guide")',
    '}',
    'if (!env.WIDGET_HOST || !env.WIDGET_ZONE) {',
    '  throw("see the guide")',
    '}',
  ),
  'src/look.dart': lines(
    '  #[setting(deprecated = "use font.gap instead")]',
    '  font_gap: Size,',
    '  #[setting(removed = "ask the system")]',
    '  thin_lines: bool,',
    'fun hot_keys() {',
    '  let hot_keys = all()',
  ),
  'bin/start.sh': lines(
    'if [ -n "$WIDGET_PASSWORD" ]; then',
    '  echo "Use WIDGET_HASH instead"',
    '  exit 1',
    'fi',
    'echo "$WIDGET_HOME_DIR"',
  ),
  'src/main.swift': lines('switch command {', 'case "sync": sync(branch); trace(command, "branch is gone")', '}'),
  'lib/api.lua': lines('function readAll(path)', 'end'),
  'lib/v1/api.lua': BEFORE['lib/api.lua'],
  'widget.conf': lines('# pool_size 4', 'wire_codec fast'),
  'docs/config.md': lines('Set `wire_codec` and `pool_size`.'),
  'CHANGELOG.md': lines(
    '## 2.0.0',
    '- Removed `relay_port` option',
    '- Deprecated option `hot_keys`',
    '- `trace_ids` is deprecated in favor of `tracing`',
  ),
};

const FATES = [
  ['key', 'pool_size', 'same'],
  ['key', 'server.pool_size', 'same'],
  ['key', 'rules_file', 'removed', 'rules.path'],
  ['key', 'old_cache', 'removed'],
  ['key', 'spare_slots', 'removed'],
  ['key', 'zone_hint', 'removed'],
  ['key', 'relay_port', 'removed'],
  ['key', 'dns_anchor', 'ignored'],
  ['key', 'idle_wait', 'same'],
  ['key', 'wire_codec', 'same'],
  ['key', 'log_style', 'deprecated', 'log_format'],
  ['key', 'trace_ids', 'deprecated', 'tracing'],
  ['key', 'burst_limit', 'added'],
  ['key', 'my_own_name', 'foreign'],
  ['variable', 'WIDGET_PASSWORD', 'removed', 'WIDGET_HASH'],
  ['variable', 'WIDGET_PROXY', 'removed'],
  ['variable', 'WIDGET_HOME_DIR', 'same'],
  ['variable', 'WIDGET_CONFIG_ZONE_HINT', 'removed'],
  ['variable', 'TZ', 'foreign'],
  ['variable', 'WIDGET_PIN', 'removed'],
  ['variable', 'WIDGET_ZONE', 'same'],
  ['key', 'font_gap', 'deprecated', 'font.gap'],
  ['key', 'thin_lines', 'removed'],
  ['key', 'hot_keys', 'removed'],
  ['flag', '--legacy', 'removed'],
  ['command', 'branch', 'removed'],
  ['command', 'sync', 'same'],
  ['identifier', 'parseFile', 'removed'],
  ['identifier', 'readAll', 'same'],
  ['identifier', 'useEffect', 'foreign'],
];
const names = FATES.map(([kind, name]) => ({ kind, name }));

let upstream: Upstream;
let span: Span;
beforeAll(async () => {
  const project = new TestUpstream(BEFORE).tag('v1.0.0');
  project.commit(AFTER);
  upstream = await project.tag('v2.0.0').open({}, { offline: true });
  span = {
    from: await namedVersion(upstream.repository, 'v1.0.0'),
    to: await namedVersion(upstream.repository, 'v2.0.0'),
  };
});

test('each name has a fate, in languages that have no reader', async () => {
  const fates = await fatesBetween(upstream, span, names);
  expect(
    fates.map(({ fate, replacedBy }, index) => [...FATES[index].slice(0, 2), fate, replacedBy ?? []].flat()),
  ).toEqual(FATES);
  expect(fates[2].witnesses[0]).toMatchObject({ witness: 'code', path: 'src/config.erl', line: 6 });
  expect(fates[2].witnesses[0].url).toContain(`/blob/${span.to.commit}/src/config.erl#L6`);
});

test('one version alone offers, deprecates, ignores or refuses a name', async () => {
  const expected = {
    pool_size: 'offered',
    log_style: 'deprecated',
    dns_anchor: 'ignored',
    rules_file: 'refused',
    spare_slots: 'refused',
    zone_hint: 'absent',
  };
  const statuses = await statusesAt(
    upstream,
    span.to,
    Object.keys(expected).map((name) => ({ name, kind: 'key' })),
  );
  expect(statuses.map(({ status }) => status)).toEqual(Object.values(expected));
});

test('a dotted key that was one string is not kept by its last word and by docs that lag behind', async () => {
  const project = new TestUpstream({
    'src/Limits.scala': lines('val Quota = "quota.sender.default"', 'val mode = default(1)'),
    'docs/limits.md': lines('Set `quota.sender.default`.'),
  }).tag('v1.0.0');
  project.commit({ 'src/Limits.scala': lines('val mode = default(1)') });
  const opened = await project.open();
  const versions = { from: await namedVersion(opened.repository, 'v1.0.0'), to: project.main() };
  const [{ fate }] = await fatesBetween(opened, versions, [{ name: 'quota.sender.default', kind: 'key' }]);
  expect(fate).toBe('removed');
});
