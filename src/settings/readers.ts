import type { Project } from './project.js';
import type { Setting } from './setting.js';

/** One way of declaring settings. */
export interface Reader {
  name: string;
  /** The paths that it may read. It is loaded only where there is such a file. */
  paths: RegExp;
  /** Whether it reads types, one of which a watch can name as the `root` of the config. */
  takesRoot?: boolean;
  /** Whether it reads the code of one language, which may be only that of some helpers. */
  isOfCode?: boolean;
  /** Whether it is also given the files of docs, examples and tools, and chooses among them itself. */
  readsLeftOut?: boolean;
  /** `read` gives no settings where the files declare none in its way. It never runs the project's code. */
  load(): Promise<{ read(project: Project): Promise<Setting[]> }>;
}

const anyOf = (...paths: string[]): RegExp => new RegExp(paths.join('|'), 'i');
const CONFIG = '(ya?ml|toml|json[c5]?|ini|conf|cfg|properties)';
const NEAR_TOP = '^((conf|config|etc|docs?|examples?|docker|container|deploy|data|src|app|server|backend|resources)/)?';

/** What a framework, or by its place a program, loads whenever it starts. */
const LOADED = anyOf(
  '(^|/)src/main/resources/((config/)?application\\.(ya?ml|properties)|(reference|application)\\.conf|[\\w-]+-default\\.xml)$',
  `^conf/((reference|application)\\.conf|defaults\\.${CONFIG})$|(^|/)appsettings\\.json$|^\\.env\\.defaults$`,
);
const DEFAULTS = anyOf(
  `(^|/)(?!conf/defaults\\.)((conf(ig)?|settings)[/._-]defaults?|defaults?[._-](config|settings))\\.${CONFIG}$`,
  // What a package or a Rails application loads from beside its code.
  `^(etc/)?defaults?\\.${CONFIG}$|^(src/)?\\w+/settings\\.ya?ml$|^config/[\\w-]+\\.yml$`,
);
const CHARTS =
  /(^|\/)(values\.ya?ml|[^/]*schema[^/]*\.json|schemas?\/.*\.json|requirements\.yaml|Chart\.[\w.]+|templates\/.*\.(ya?ml|tpl|txt))$/;
/** Near the top of the tree: `config.example.yml`, `.env.sample`, `doc/example.conf.in` and `conf/widget.conf`. */
const SAMPLES = anyOf(
  `${NEAR_TOP}([^/]*[._-](example|sample|template|dist)|(example|sample)([._-](config\\w*|settings))?)\\.(${CONFIG}|env)(\\.in)?$`,
  `${NEAR_TOP}([^/]*\\.)?(${CONFIG}|env)[._-](example|sample|template|dist)([._-]\\w+)?$`,
  '^((conf|config|etc)/)?[^/]+\\.(conf|env)(\\.in)?$|^(conf|config|etc)/[^/]+\\.(ini|cfg|properties)(\\.in)?$',
);

const CUTTLEFISH = /(^|\/)(priv\/(schema\/)?[^/]+\.schema|Makefile|\w+\.app(\.src)?)$/;
const DOCKERFILES = /(^|[/.])(docker|container)file(?:[._-][\w.-]+)?(?<!\.(go|py|rb|rs|[jt]s|md))$/i;
const CONFIG_CLASSES = /(Conf(igs?|iguration)?|Settings|Options)\.(scala|groovy|swift|dart)$/;

/** The reader of one language. Its libraries are those that `CODE_READERS` lists under this name. */
function code(name: string, paths: RegExp): Reader {
  const read = async (project: Project): Promise<Setting[]> => (await import('./read-code.js')).readCode(name, project);
  return { name, paths, isOfCode: true, takesRoot: true, load: async () => ({ read }) };
}

/**
 * In order of precedence. What sets a default when the program runs comes before the types that hold it, and code
 * comes before data that only describes it.
 */
export const READERS: Reader[] = [
  // Such a file is laid over whatever the code starts with.
  { name: 'loaded-config', paths: LOADED, load: () => import('./data/default-config.js') },
  code('go', /\.go$|(^|\/)go\.mod$/),
  code('rust', /\.rs$/),
  code('python', /\.py$/),
  code('javascript', /\.([cm]?[jt]s|[jt]sx)$/),
  { name: 'json-schema', paths: /\.json$/i, load: () => import('./data/json-schema.js') },
  { name: 'cuttlefish', paths: CUTTLEFISH, readsLeftOut: true, load: () => import('./data/cuttlefish.js') },
  { name: 'default-config', paths: DEFAULTS, load: () => import('./data/default-config.js') },
  { name: 'helm', paths: CHARTS, readsLeftOut: true, load: () => import('./data/helm.js') },
  { name: 'dockerfile', paths: DOCKERFILES, readsLeftOut: true, load: () => import('./data/dockerfile.js') },
  // In these languages, a file of defaults is loaded over what the code starts from.
  code('java', /\.java$/),
  code('kotlin', /\.kt$/),
  code('csharp', /\.cs$/),
  code('c', /\.([ch]|[ch]pp|cc|hh|cxx)$/),
  code('php', /(?<!\.blade)\.php$/),
  code('ruby', /\.(rb|ru)$/),
  code('shell', /\.(ba)?sh$|(^|\/)[\w-]+$/),
  { name: 'key-constants', paths: CONFIG_CLASSES, load: () => import('./data/key-constants.js') },
];

/** It gives names alone, and only those that no declaration accounts for are kept. */
export const EXAMPLE_CONFIG: Reader = {
  name: 'example-config',
  paths: SAMPLES,
  readsLeftOut: true,
  load: () => import('./data/example-config.js'),
};

/** This one is for the watch's own `match` or `pattern`, in files of any kind. */
export const MATCH: Reader = { name: 'match', paths: /^/, load: () => import('./match.js') };
