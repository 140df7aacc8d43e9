import { expect, test } from 'vitest';
import { once } from '../../src/base/once.js';
import { changes, moving } from './support.js';

/** The text of one version, where what differs is written as `<before|after>`. */
const at = (side, text) => text.replace(/<(.*?)\|(.*?)>/g, (_all, ...both) => both[side]);
const CHART = {
  'chart/Chart.yaml': 'name: widget\nversion: <1.0.0|1.1.0>',
  'chart/values.yaml': `image: { tag: <1.0.0|1.0.1>, registry: <a.example|""> }
global: { registry: <""|a.example> }
params: { <a.b: sync|> }
resources: { <|limits: { memory: 1Gi }> }
exporter: { enabled: false, port: <1|2> }
debug: <yes|true>
mode: <0644|420>
retries: 3`,
  'chart/templates/a.yaml': `image: {{ .Values.image.registry | default .Values.global.registry }}:{{ .Values.image.tag }}
plain: {{ .Values.debug }} {{ .Values.mode }} {{ .Values.wait | default <60|5> }}
{{ range .Values.params }}{{ . }}{{ end }} {{ toYaml .Values.resources }}
{{ if .Values.exporter.enabled }}{{ .Values.exporter.port }}{{ end }}
- name: WIDGET_RETRIES
  value: {{ .Values.retries }}`,
  'main.py': 'import os\nRETRIES = os.environ.get("WIDGET_RETRIES", "<2|4>")',
};
const sides = (files) =>
  [0, 1].map((side) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, at(side, text)])));
const review = once(() => moving(...sides(CHART)));
const affecting = (result) => changes(result).filter((row) => row.endsWith('!'));

test('a release is affected only by what Helm would render otherwise for it', async () => {
  expect(affecting(await review()({ 'values.yaml': 'retries: 1' }))).toEqual([
    'default params.a.b sync > null !',
    'default resources.limits.memory null > 1Gi !',
    'default wait 60 > 5 !',
  ]);
});

test('a part that is switched on, and a default that the values leave out, affect it', async () => {
  const values = 'wait: 1\nparams: { a.b: x }\nresources: { limits: { memory: 2Gi } }\nexporter: { enabled: true }';
  expect(affecting(await review()({ 'values.yaml': values }))).toEqual(['default exporter.port 1 > 2 !']);
});

test('a field of one entry that the templates stop reading affects only those who set it', async () => {
  const review = moving(
    ...sides({
      'Chart.yaml': 'name: widget',
      'values.yaml': 'ports: { web: { port: 80 } }',
      'templates/a.yaml': '{{ range .Values.ports }}{{ .port }}{{ end }}<{{ default "a" .Values.ports.web.scheme }}|>',
    }),
  );
  expect((await review({ 'values.yaml': 'ports: { web: { port: 1 } }' })).status).toBe('fine');
  expect(affecting(await review({ 'values.yaml': 'ports: { web: { scheme: b } }' }))).toEqual([
    'ignored ports.web.scheme !',
  ]);
});

test.each([
  ['', ['default CMD serve > run !', 'default WIDGET_PORT 80 > 8080 !']],
  ['command: serve\n    environment: { WIDGET_PORT: 1 }', []],
])("the image's defaults affect a service with %j as %j", async (more, rows) => {
  const image = { Dockerfile: 'FROM scratch\nENV WIDGET_PORT=<80|8080>\nCMD ["<serve|run>"]' };
  const compose = `services:\n  widget:\n    image: acme/widget:1.0.0\n    ${more}`;
  expect(affecting(await moving(...sides(image))({ 'compose.yaml': compose }))).toEqual(rows);
});

test('a corrected sample or table in the docs changes no default', async () => {
  const files = {
    '.env.template': '# DOMAIN=<a|b>.example\nWIDGET_MODE=<a|b>',
    'main.c': 'if (!strcmp(key, "net.wait")) wait = number(value);',
    'docs/configuration.md': '# Settings\n\n| Key | Default |\n|---|---|\n| `net.wait` | `<1|2>` |',
  };
  const result = await moving(...sides(files))();
  expect(result.coverage.settings).toBeGreaterThanOrEqual(3);
  expect(changes(result)).toEqual([]);
});

test('a new version of a subchart that is not at hand is unknown, unless it is switched off', async () => {
  const review = moving(
    ...sides({
      'Chart.yaml': 'name: widget\ndependencies: [{ name: db, version: <1.0.0|1.1.0>, condition: db.enabled }]',
      'values.yaml': 'size: 1\ndb: { enabled: true }',
      'templates/a.yaml': '{{ .Values.size }}',
    }),
  );
  expect((await review({ 'values.yaml': 'db: { user: me }' })).status).toBe('unknown');
  expect(await review({ 'values.yaml': 'size: 2' })).toMatchObject({ status: 'unknown', uncompared: [{ key: 'db' }] });
  expect((await review({ 'values.yaml': 'db: { enabled: false }' })).status).toBe('fine');
  review.upstream.tag('v1.0.1');
  expect((await review({ 'values.yaml': 'size: 2' }, { to: 'v1.0.1' })).status).toBe('fine');
  expect((await review({ 'values.yaml': 'db: { user: me }' }, { to: 'v1.0.1' })).status).toBe('unknown');
});

const valuesGoing = (values, more = {}) =>
  moving(
    ...sides({
      'Chart.yaml': 'name: widget',
      'values.yaml': `size: 1\n${values}`,
      'templates/a.yaml': `{{ .Values.size }} {{ toYaml .Values.pod }} {{ toYaml .Values.params }} 
{{ .Values.image.repository }} <|{{ .Values.imageRegistry }} {{ .Values.image.name }}>`,
      ...more,
    }),
  )({ 'values.yaml': 'size: 2' });

test.each([
  ['pod: { automountServiceAccountToken: <|true>, dnsPolicy: <ClusterFirst|> }', 'fine'],
  ['pod: { livenessProbe: { <|periodSeconds: 10> } }', 'fine'],
  ['pod: { livenessProbe: { <|periodSeconds: 20> } }', 'affects-you'],
  ['pod: { dnsPolicy: <None|ClusterFirst> }', 'affects-you'],
  ['image: { repository: <a.example/acme/x|""><|, name: acme/x> }\n<|imageRegistry: a.example>', 'fine'],
  ['image: { repository: <a.example/acme/x|""><|, name: acme/x> }\n<|imageRegistry: b.example>', 'unknown'],
  ['image: { repository: <a.example/acme/x|acme/y> }\n<|imageRegistry: a.example>', 'affects-you'],
  ['image: { repository: <a.example/|>acme/x }\n<|imageRegistry: a.example>', 'fine'],
])('the values %j are %s', async (values, status) => {
  expect((await valuesGoing(values)).status).toBe(status);
});

test("of a table that a chart stops filling with the program's defaults, only what the notes name is an alarm", async () => {
  const result = await valuesGoing('params: { <a.wait: 1, a.size: 2, b.mode: x, b.policy: sync|> }', {
    'CHANGELOG.md': '## <1.0.0|1.1.0>\n\n- Set `b.policy` yourself if you rely on it.',
  });
  expect(affecting(result)).toEqual(['default params.b.policy sync > null !']);
  expect(result.uncompared.filter(({ mayAffectYou }) => mayAffectYou)).toHaveLength(3);
});
