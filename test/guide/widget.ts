import { once } from '../../src/base/once.js';
import { guide } from '../../src/guide/guide.js';
import { subjectFromFlags } from '../../src/watch/load.js';
import { tempFolder } from '../support/folder.js';
import { TestUpstream } from '../support/upstream.js';

const cli = (more: string, retries: number) => `import argparse, os
parser = argparse.ArgumentParser()
parser.add_argument("--log-level", default="info")
parser.add_argument("--max-retries", type=int, default=${retries})
commands = parser.add_subparsers()
sync = commands.add_parser("sync")
sync.add_argument("--dry-run")
new = commands.add_parser("new")
new.add_argument("--empty")
show = commands.add_parser("show")
port = os.environ.get("WIDGET_PORT", "80")
${more}
`;

const schema = (net: object, more = {}) =>
  JSON.stringify({
    $schema: 'http://json-schema.org/draft-07/schema#',
    properties: {
      net: { properties: { host: { default: 'a' }, port: { default: 80 }, ...net } },
      logFile: {},
      ...more,
    },
  });

const OLD_MODELS = `class Model:
    class Config:
        use_cache = True
    class Meta:
        pass
    def dump(self): pass
    def save(self, force=False, old_path=None): pass
def check_all(): pass
def field(regex=None, size=0): pass
`;

const FIRST = {
  'widget/cli.py': cli(
    `branch = commands.add_parser("branch")
branch.add_argument("--track-all")
parser.add_argument("--legacy-mode")
sync.add_argument("--prune")
new.add_argument("--prune")
show.add_argument("--wide")
proxy = os.environ.get("WIDGET_PROXY")
print("try widget new for that")
print("could not reach the remote host")
print("nothing was changed on this disk")`,
    2,
  ),
  'config.schema.json': schema({ idle_limit: { default: 5 } }, { rootPath: {}, key_map: { type: 'array' } }),
  'widget/__init__.py': 'from .models import *\n',
  'widget/models.py': OLD_MODELS,
  'js/package.json': '{\n  "name": "@acme/widget"\n}',
  'js/src/index.ts': "export * from './query';\nexport { parseAll, parseEach, Panel } from './parse';\n",
  'js/src/parse.ts':
    'export function parseAll() {}\nexport function parseEach() {}\nexport function innerHelper() {}\nexport const Panel = ({ isOpen, title }) => null;\n',
  'js/src/query.ts': `interface Base { queryFn: () => void; keepTime?: number }
export interface Options extends Base { onError?: () => void }
export interface Result { isIdle: boolean; data: string }
export function useThing(options: Options): Result { useEffect(); return options.queryFn(); }
export class Store { constructor(config: { onError?: () => void }) {} clearAll() {} }
`,
  'ui/package.json': '{\n  "name": "widget-ui",\n  "main": "index.js"\n}',
  'ui/index.js': "module.exports = require('./cjs/ui.js');\n",
  'ui/source/index.js': "export { default as Route } from './Route';\nexport class Switch {}\n",
  'ui/source/Route.js': 'class Route {}\nRoute.propTypes = { exact: bool, path: string };\nexport default Route;\n',
  'ui/source/reply.js': `var reply = module.exports = {};
reply.finish = function () {};
reply.flush = function () {};
reply.__defineGetter__('sent', function () {});
reply.__defineGetter__('size', function () {});
`,
  'widget/tables.py': 'def join(): pass\n',
  'widget/commands/fetch.py': 'name = "fetch"\n',
  'widget/commands/list.py': 'name = "list"\n',
  'widget/jobs.py': 'if job == "fetch": pass\n',
  'ui/source/help.js': 'module.exports = {\n  liveMode: [],\n};\n',
  'lib/options.json': '{ "properties": { "watchDelay": {} } }',
  LICENSE: 'Text',
  'go.mod': 'module example.com/acme/widget\n',
  'client.go': `package widget
type Options struct { Addr string; MaxAge int }
type Client struct{}
func New(o *Options) (*Client, error) { return nil, nil }
func (c *Client) Flush() {}
func (c *Client) Ping() {}
`,
  'rs/Cargo.toml': '[package]\nname = "widget-core"\n',
  'rs/src/lib.rs': `pub struct App;
impl App {
    pub fn new() -> Self { App }
    pub fn setting(self) -> Self { self }
    pub fn about(self) -> Self { self }
}
with_time! { pub fn delay_for() {} }
pub fn gen() {}
`,
  'docs/index.md': '# Widget',
  'docs/net.md': '# Net\n\n## Proxies\n\nText.\n\n## Ports\n\nText.',
  'docs/moved.md': '# Moved',
};

const SECOND = {
  'widget/cli.py': cli(
    `parser.add_argument("--legacy-mode", help="Deprecated: use --log-level instead")
sync.add_argument("--prune")
print("could not contact the remote host")
print("nothing was changed on this disk")`,
    3,
  ),
  'config.schema.json': schema({}),
};

const THIRD = {
  'widget/models.py': `import warnings
class Model:
    class Config:
        pass
    @deprecated("Use \`to_table\` instead.")
    def dump(self): pass
    def save(self, force=False, old_path=None):
        if old_path is not None:
            warnings.warn("old_path will go", DeprecationWarning)
def field(pattern=None, size=0): pass
`,
  'widget/building.py': `def build(namespace):
    if namespace.get('Meta'):
        warn(MESSAGE)
MESSAGE = 'A \`meta\` class is deprecated, use \`table_options\` instead.'
`,
  'widget/v1/__init__.py': 'from .models import *\n',
  'widget/v1/models.py': OLD_MODELS,
  'js/src/index.ts': "export * from './query';\nexport { Panel } from './parse';\n",
  'js/src/parse.ts': 'export function parseAll() {}\nexport const Panel = ({ title }) => null;\n',
  'js/src/types.ts': 'export interface Base { queryFn: () => void }\n',
  'js/src/query.ts': `import type { Base } from './types';
export interface Options extends Base {}
export interface Result { data: string }
export function useThing(options: Options): Result { return run(options); }
export class Store {
  constructor(config: { onError?: () => void }) {}
  /** @deprecated Use {@link reset} instead. */
  clearAll() {}
}
`,
  'client.go': `package widget
type Options struct { Addr string }
type Client struct{}
func New(o *Options) (*Client, error) { return nil, nil }
// Deprecated: Use Sync instead.
func (c *Client) Flush() {}
`,
  'ui/source/index.js': "export { default as Route } from './Route';\n",
  'ui/source/Route.js': 'export default function Route({ path }) {}\n',
  'ui/source/reply.js': `var reply = module.exports = {};
reply.finish = function () {};
Object.defineProperty(reply, 'size', {});
`,
  'widget/tables.py':
    'def __getattr__(name):\n    found = getattr(_tables, name)\n    _warn_of_move(name)\n    return found\n',
  'widget/commands/list.py': 'name = "show list"\n',
  'widget/jobs.py': null,
  'CHANGELOG.md': '# Changes\n\n## 2.0.0\n\n- The `widget fetch` command was removed from jobs.\n',
  'ui/source/help.js': `${"say('Turn liveMode on.');\n".repeat(12)}start(config.liveMode);\n`,
  'lib/options.json': '{ "properties": { "delay": {} } }',
  'ping.go': 'package widget\nfunc (c *Client) Ping() {}\n',
  'rs/src/lib.rs': `pub struct App;
impl App {
    pub fn new() -> Self { App }
    #[deprecated(note = "Replaced with \`App::help\`")]
    pub fn about(self) -> Self { self }
}
with_time! { pub fn sleep() {} }
#[deprecated]
pub fn r#gen() {}
`,
  'docs/net.md': '# Net\n\n## Ports\n\nText.',
  'docs/moved.md': null,
  'docs/_redirects': '/moved /index\n',
};

/** A program and a library in four languages. Its settings change in v1.1.0, and its code in v2.0.0. */
export const widget = once(() => {
  const upstream = new TestUpstream(FIRST).tag('v1.0.0');
  upstream.commit(SECOND, 'Change the settings (#14)', new Date('2025-03-01'));
  upstream.tag('v1.1.0').commit(THIRD, 'Change the code', new Date('2025-06-01'));
  return upstream.tag('v2.0.0');
});

export const cache = once(() => tempFolder());

/** Judges guides that were written for v1.0.0. */
export async function judged(files: Record<string, string>, flags: object = { release: 'v1.0.0' }) {
  const folder = tempFolder(files);
  const subject = subjectFromFlags({ repo: 'acme/widget', git: widget().folder, issues: 'none', ...flags });
  const [result] = await guide([subject], { files: ['.'], folder, cache: cache(), offline: true });
  return result;
}
