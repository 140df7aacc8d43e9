import { describe, expect, test } from 'vitest';
import { once } from '../../src/base/once.js';
import { judged } from './widget.js';

const block = (language: string, ...lines: string[]) => `\`\`\`${language}\n${lines.join('\n')}\n\`\`\`\n`;

/** A guide, and each stale line as `LINE NAME FATE SINCE [SUCCESSOR]`. */
const CASES: Record<string, [text: string, ...stale: string[]]> = {
  'a subcommand, and not what follows it.md': [
    `Run \`widget branch\`.\n${block('console', '$ sudo widget branch add --track-all', 'widget branch is done', '$ git branch')}`,
    '1 widget branch removed v1.1.0',
    '3 widget branch removed v1.1.0',
  ],
  'words that a message no longer has.md': [block('sh', 'widget new x', 'widget show')],
  'a flag on a later line.md': [
    block('sh', 'docker run --rm -e WIDGET_PROXY=x acme/widget:1 sync \\', '  --legacy-mode', 'gadget --legacy-mode'),
    '2 WIDGET_PROXY removed v1.1.0',
    '3 --legacy-mode deprecated v1.1.0 --log-level',
  ],
  'a flag that one subcommand lost.md': [
    block('sh', 'widget sync --prune', 'widget new --prune'),
    '3 --prune removed v1.1.0',
  ],
  'each service alone.md': [
    block(
      'yaml',
      'services:',
      '  web:',
      '    image: acme/widget',
      '    command: branch',
      '    environment:',
      '      - WIDGET_PROXY=x',
      '  db:',
      '    image: gadget',
      '    command: branch --legacy-mode',
    ),
    '5 branch removed v1.1.0',
    '7 WIDGET_PROXY removed v1.1.0',
  ],
  'a config with gaps.md': [
    `${block('toml', '[net]', 'port = <yours>', '...', 'idle_limit = 9')}\nMind \`idle_limit\`.`,
    '5 net.idle_limit removed v1.1.0',
    '8 net.idle_limit removed v1.1.0',
  ],
  'the config of another program.md': [block('yaml', 'pool:', '  idle_limit: 1', '  flavour: a', '  colour: b')],
  'a default that is stated.md': [
    '`--max-retries` is 2 by default.\n\nmax-retries 默认为 2。',
    '1 --max-retries default v1.1.0',
    '3 max-retries default v1.1.0',
  ],
  'a setting that the guide sets.md': [
    `Pass \`--max-retries 2\`, and not the default.\n${block('sh', 'widget --max-retries 2')}`,
  ],
  'a line that calls it gone.md': [`\`WIDGET_PROXY\` was removed.\n${block('diff', '-widget branch', '+widget sync')}`],
  'any human language.md': ['请设置WIDGET_PROXY变量。', '1 WIDGET_PROXY removed v1.1.0'],
  'plain text.txt': [
    'First this.\nThen run widget branch to list them.\nSet WIDGET_PROXY.',
    '2 widget branch removed v1.1.0',
    '3 WIDGET_PROXY removed v1.1.0',
  ],
  'code within tags.mdx': [
    "import { parseAll } from './own'\n\n<Tabs>\n    ```sh\n    widget branch\n    ```\n</Tabs>",
    '5 widget branch removed v1.1.0',
  ],
  'an option, and not its namesake.md': [
    `${block('ts', 'const { isIdle, data } = useThing({', '  queryFn: () => useEffect(), // AND', '  onError() {},', '})')}
\`onError\` runs, as \`keepTime\` says.\n\nThere is another way.\n\nA \`Store\` has its own:\n${block('js', 'new Store({ onError })')}Mind \`onError\`.`,
    '2 isIdle removed v2.0.0',
    '4 onError removed v2.0.0',
    '8 onError removed v2.0.0',
    '8 keepTime removed v2.0.0',
  ],
  'exports, members and props.md': [
    block(
      'jsx',
      "import { parseAll as parse, Panel, Store } from '@acme/widget';",
      'const store = new Store({});',
      'store.clearAll(parse());',
      'const panel = <Panel isOpen title="a" />;',
    ),
    '2 parseAll removed v2.0.0',
    '4 clearAll deprecated v2.0.0 reset',
    '4 parseAll removed v2.0.0',
    '5 isOpen removed v2.0.0',
  ],
  "another library's names, and the author's.md": [
    `${block('js', "import { parseAll, Store } from 'gadget';", 'parseAll({ keepTime: 1 });', 'new Store().clearAll();', 'function useThing() {}', 'useThing({ onError });', 'each(({ data, parseEach }) => parseEach);')}\`fetchTodos\`, \`innerHelper\` and \`useEffect\`.`,
  ],
  'python, beside a copy of the old version.md': [
    block(
      'python',
      'from widget import Model, check_all, field',
      'class User(Model):',
      '    name = field(regex="a", size=1)',
      '    class Config:',
      '        use_cache = False',
      '    def own(self):',
      '        self.save(force=True, old_path="a")',
      'User().dump()',
    ),
    '2 check_all removed v2.0.0',
    '4 regex removed v2.0.0',
    '6 use_cache removed v2.0.0',
    '8 old_path deprecated v2.0.0',
    '9 dump deprecated v2.0.0 to_table',
  ],
  'a name that the base class now only looks up.md': [
    block('python', 'from widget import Model', 'class User(Model):', '    class Meta:', '        pass'),
    '4 Meta deprecated v2.0.0 table_options',
  ],
  'a library with no types, whose entry is built.md': [
    block('jsx', "const { Route, Switch } = require('widget-ui');", '<Route exact path="/" />'),
    '2 Switch removed v2.0.0',
    '3 exact removed v2.0.0',
  ],
  'a session with no language.md': [
    block('', '>>> import widget as w', '>>> w.check_all()', 'check_all()'),
    '3 check_all removed v2.0.0',
  ],
  'go.md': [
    block(
      'go',
      'c, err := widget.New(&widget.Options{',
      '  Addr: "a",',
      '  MaxAge: 1,',
      '})',
      'c.Ping()',
      'c.Flush()',
      'w.Flush()',
    ),
    '4 MaxAge removed v2.0.0',
    '7 Flush deprecated v2.0.0 Sync',
  ],
  'rust.md': [
    block('rust', 'use widget_core::{App, delay_for};', 'let app = App::new()', '    .about()', '    .setting();'),
    '2 delay_for removed v2.0.0',
    '4 about deprecated v2.0.0 App::help',
    '5 setting removed v2.0.0',
  ],
  'a name that Rust now writes raw.md': [block('rust', 'use widget_core::gen;'), '2 gen deprecated v2.0.0'],
  'an object that is never imported.md': [
    block('js', 'reply.finish(reply.size);', 'reply.flush(reply.sent, reply.mine, other.flush);'),
    '3 flush removed v2.0.0',
    '3 sent removed v2.0.0',
  ],
  'a module that only forwards.md': [
    block('python', 'from widget import tables', 'tables.join()'),
    '2 tables deprecated v2.0.0',
    '3 tables deprecated v2.0.0',
    '3 join deprecated v2.0.0',
  ],
  'subcommands in files of their own.md': [block('sh', 'widget fetch', 'widget show list')],
  'a list of commands.txt': ['widget sync # first\nwidget new --prune', '2 --prune removed v1.1.0'],
  'a table that went as a whole.md': [
    block('yaml', 'logFile: a', 'key_map:', '  - key: a'),
    '3 key_map removed v1.1.0',
  ],
  'a config in JavaScript.md': [
    block(
      'js',
      'export default {',
      '  own: { rootPath, logFile: 1 },',
      '  other: { rootPath: 1, logFile: 1, size: 1 },',
      '};',
    ),
    '3 rootPath removed v1.1.0',
  ],
  'a key that is read after many help texts.md': [block('js', 'export default { liveMode: 1 };')],
  'an option in the schema of a plugin.md': ['Set `watchDelay`.', '1 watchDelay removed v2.0.0'],
  'links.md': [
    [
      '[a](https://widget.example/net#proxies), [b](https://widget.example/net#ports), https://widget.example/moved',
      'https://github.com/acme/widget/blob/main/docs/moved.md, https://github.com/acme/widget/blob/v1.0.0/docs/moved.md',
      'https://gadget.example/net#proxies, https://github.com/acme/widget/blob/main/LICENSE',
    ].join('\n'),
    '1 https://widget.example/net#proxies removed v2.0.0',
    '2 https://github.com/acme/widget/blob/main/docs/moved.md removed v2.0.0',
  ],
  'a fix since released.md': [
    'See https://github.com/acme/widget/pull/14 and https://github.com/acme/gadget/pull/14.',
    '1 #14 fixed v1.1.0',
  ],
  'messages.md': [
    'It says "could not reach the remote host".\n\nOr "nothing was changed on this disc", and I said "this is not the way".',
    '1 could not reach the remote host removed v1.1.0 could not contact the remote host',
    '3 nothing was changed on this disc removed null nothing was changed on this disk',
  ],
};

const all = once(() => judged(Object.fromEntries(Object.entries(CASES).map(([file, [text]]) => [file, text]))));

describe('the stale lines of a guide', () => {
  test.each(Object.entries(CASES))('%s', async (file, [, ...expected]) => {
    const { stale, unchecked } = await all();
    const told = stale
      .filter((each) => each.file === file)
      .map(({ line, name, fate, since, replacedBy }) => `${line} ${name} ${fate} ${since} ${replacedBy ?? ''}`.trim());
    expect(told).toEqual(expected);
    expect(unchecked.filter((each) => each.file === file)).toEqual([]);
  });
});

test.each([
  ['CRLF and a byte order mark', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['tabs and trailing spaces', (text: string) => text.replaceAll('    ', '\t').replace(/(?<!\\)\n/g, ' \n')],
])('%s change nothing', async (_name, saved) => {
  const files = Object.keys(CASES).filter((file) => /python|subcommand,|later line|exports/.test(file));
  const brief = ({ stale }) =>
    stale.filter(({ file }) => files.includes(file)).map(({ file, line, name }) => [file, line, name]);
  const result = await judged(Object.fromEntries(files.map((file) => [file, saved(CASES[file][0])])));
  expect(brief(result)).toEqual(brief(await all()));
});

test('brackets without end, and very long lines, get an answer', async () => {
  const result = await judged({
    'a.md': `${block('js', 'a.b('.repeat(20_000))}\n${'`a '.repeat(20_000)}\n\nWIDGET_PROXY`,
  });
  expect(result.stale).toMatchObject([{ name: 'WIDGET_PROXY' }]);
});
