import { expect, test } from 'vitest';
import { once } from '../../src/base/once.js';
import { aligned } from '../../src/settings/data/align.js';
import { sampleNames } from '../../src/settings/data/sample-names.js';
import { withDescribed } from '../../src/settings/merge.js';
import { sourceSettings } from '../../src/settings/read-source.js';
import { namesOf } from '../../src/settings/setting.js';
import { readFiles, tempFolder } from '../support/folder.js';
import { TestUpstream } from '../support/upstream.js';
import { shown } from './support.js';

test.each([
  ['variables', '## The address.\n# DOMAIN=https://a.example\n#export PORT=1\nMODE=a', 'DOMAIN PORT MODE'],
  [
    'INI',
    '; If x = 1 then all is well.\n;[net]\n;retries = 2\n[[hosts]]\n# port = 1',
    'net net.retries hosts hosts.*.port',
  ],
  [
    'words',
    '# Use the port to listen.\nport 1\n\n# See also\n#\n# max-size 5mb\n#debug yes\n# keep this',
    'port max-size debug',
  ],
  ['colons', 'server:\n\t# how loud: it is a number from one.\n\t# verbosity: 1\n\t# note: old', 'server verbosity'],
  ['blocks', 'net {\n  # retries = 2\n}\nmode = a', 'net net.retries mode'],
  [
    'YAML',
    '# net:\n#   retries: 2 # twice\n#   hosts:\n#     - name: a\nlog:\n  # Example: a\n  #level: a',
    'net net.retries net.hosts log log.level',
  ],
])('a sample in %s gives its names, and none of its prose', (syntax, text, names) => {
  expect(
    sampleNames(text, syntax === 'YAML')
      .map(({ key }) => key)
      .join(' '),
  ).toBe(names);
});

const FILES = {
  'src/main/resources/application.yml': `widget:
  pageSize: 25
  net.port: \${WIDGET_PORT:80}
  home: \${user.home}/widget
---
spring.config.activate.on-profile: dev
widget: { page-size: 1 }`,
  'api/src/main/resources/application.properties': 'api.max_size=3\n%dev.api.max_size=4',
  'src/main/resources/reference.conf': `pool {\n  size = 4\n  size = \${?POOL_SIZE}\n  idle.time: "5s"\n}`,
  'src/main/resources/store-default.xml':
    '<configuration><property><name>store.copies</name><value>3</value></property></configuration>',
  'Web/appsettings.json': '{ "Mail": { "Port": 25 } }',
  'conf/defaults.ini': '[http]\nport = 3000',
  'app/settings.yml': 'search: { safe: 0 }',
  'config/database.yml': `test:\n  pool: <%= ENV['DB_POOL'] || 1 %>\nproduction:\n  pool: <%= ENV.fetch("DB_POOL") { 5 } %>`,
  'config/routes.yml': 'home: /',
  '.env.template': '# DOMAIN=https://domain.example\n# DB_POOL=9',
  'sentinel.conf': '#port 1\nSENTINEL resolve-names no\nSENTINEL announce-names yes',
};
const settings = once(async () => {
  const origin = new TestUpstream(FILES);
  return (await sourceSettings(await origin.open(), { auto: true }, origin.head())).settings;
});

test.each([
  ['widget.page-size', '25'],
  ['widget.pagesize', '25'],
  ['widget.net.port', '80'],
  ['WIDGET_PORT', '80'],
  ['widget.home', '(unknown)'],
  ['api.max-size', '3'],
  ['pool.size', '4'],
  ['POOL_SIZE', '4'],
  ['pool.idle.time', '5s'],
  ['store.copies', '3'],
  ['Mail.Port', '25'],
  ['http.port', '3000'],
  ['search.safe', '0'],
  ['DB_POOL', '5'],
  ['DOMAIN', '(unknown)'],
  ['SENTINEL', '(unknown)'],
])('the files of a program give %s the default %s', async (name, given) => {
  const found = (await settings()).filter((each) => namesOf(each).includes(name));
  expect(found.map((each) => shown(each.default))).toEqual([given]);
});

const setting = (key, value, more = {}) => ({
  key,
  default: { kind: 'value', value },
  citation: { path: 'a', quote: '' },
  ...more,
});

test.each([1, 49, 50, 500])(
  "a sample's own names are added to %i declared settings, and no other program's",
  (count) => {
    const known = [
      setting('hosts.*.port', '1'),
      ...Array.from({ length: count }, (_, at) => setting(`net.key${at}`, '1')),
    ];
    const sample = ['net.key0', 'key0', 'hosts.a.port', 'extra'].map((key) => setting(key, '2'));
    const foreign = setting('other', '2', { citation: { path: 'b', quote: '' } });
    expect(withDescribed(known, [...sample, foreign])).toEqual([...known, sample[3]]);
  },
);

test("a variable that the image stops setting has the program's default", () => {
  const inCode = setting('WIDGET_PORT', '8000');
  const sides = aligned([inCode, setting('WIDGET_PORT', '80', { isOfImage: true })], [inCode]);
  expect(sides.map((side) => side.find(({ isOfImage }) => isOfImage)?.default.value)).toEqual(['80', '8000']);
});

test('a commit that leaves the settings as they were stores them no second time', async () => {
  const keys = Array.from({ length: 200 }, (_, at) => `key${at}: 1\n`).join('');
  const [origin, cache] = [new TestUpstream(), tempFolder()];
  const storedAfter = async (comment) => {
    const commit = origin.commit({ 'config/default.yml': `${keys}# ${comment}` });
    await sourceSettings(await origin.open({}, { cache }), { auto: true }, commit);
    return Object.values(readFiles(`${cache}/settings`)).join('').length;
  };
  const first = await storedAfter('a');
  expect(first).toBeGreaterThan(10_000);
  expect((await storedAfter('b')) - first).toBeLessThan(1000);
});
