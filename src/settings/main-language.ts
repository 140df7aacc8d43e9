import { Unreadable } from '../base/errors.js';
import { groupBy } from '../base/lists.js';
import { isCode, isLeftOut, kindOfPath } from '../code/paths.js';
import type { TreeEntry } from '../upstream/git/blobs.js';
import type { Reader } from './readers.js';

/** The languages that no reader knows, by the extensions of their files. */
const UNREAD: Record<string, RegExp> = {
  Scala: /\.scala$/,
  Groovy: /\.groovy$/,
  Clojure: /\.clj$/,
  Perl: /\.p[lm]$/,
  Lua: /\.lua$/,
  Elixir: /\.exs?$/,
  Erlang: /\.[eh]rl$/,
  Haskell: /\.hs$/,
  OCaml: /\.ml$/,
  Swift: /\.swift$/,
  Dart: /\.dart$/,
  Zig: /\.zig$/,
  Nim: /\.nim$/,
  Julia: /\.jl$/,
};

/** A web interface may have more files than the program that serves it. */
const BROWSER_CODE = /\.([cm]?[jt]sx?|vue|svelte|astro|tpl)$/;
const SHELL = /\.(ba)?sh$/;
/** What a container runs before the program. */
export const ENTRY_POINT =
  /(entry-?point|(^|\/)(docker|rootfs|s6[\w-]*|cont-init\.d)\/(.*\/)?(run|start\w*|init\w*|\d+[\w-]*))[\w-]*(\.(ba)?sh)?$|entrypoint\.d\/.*\.sh$/;
/** Files that mark scripts as a package of their own, and no mere helpers. */
const PACKAGE = /(^|\/)(__init__\.py|package\.json|composer\.json|Gemfile|[\w-]+\.gemspec)$/;
const NO_SCRIPT = /(^|\/)([A-Z][\w-]*|\..*)$/;

/** Tells the program in a repository from the helpers and bindings around it, by how many files each language has. */
export class MainLanguage {
  readonly #code: TreeEntry[];

  constructor(private readonly files: TreeEntry[]) {
    this.#code = files.filter(({ path }) => isCode(path) && !isLeftOut(path));
  }

  /** The shipped files that a reader of code is to look in. */
  filesFor({ name, paths }: Reader, all: TreeEntry[]): TreeEntry[] {
    if (name === 'shell') return this.#scripts();
    const shipped = name === 'ruby' ? withoutTrialApps(all) : all;
    const own = this.#code.filter(({ path }) => paths.test(path));
    const others = this.#code.filter(({ path }) => !paths.test(path) && !BROWSER_CODE.test(path) && !SHELL.test(path));
    const isCompiled = /^(go|rust)$/.test(name);
    if (isCompiled || own.length * 10 >= others.length) return shipped;
    // A few files of a script language are helpers, unless they are a package or a server's entry.
    const homes = shipped.filter(({ path }) => PACKAGE.test(path)).map(({ path }) => path.replace(/[^/]*$/, ''));
    const isScript = /^(python|javascript|php|ruby)$/.test(name);
    return shipped.filter(({ path }) => (isScript ? homes.some((home) => path.startsWith(home)) : own.length > 20));
  }

  /** It is given where most of the program is in a language that no reader knows. */
  get unread(): Unreadable | undefined {
    const languageOf = ({ path }: TreeEntry): string =>
      Object.keys(UNREAD).find((name) => UNREAD[name]?.test(path)) ?? '';
    const counted = this.#code.filter(({ path }) => !BROWSER_CODE.test(path) && !SHELL.test(path));
    const [main] =
      [...groupBy(counted, languageOf)].find(
        ([, files]) => files.length * 2 > counted.length && files.length * 10 > this.#code.length,
      ) ?? [];
    const cause = `most of the program is written in ${main}, whose code is not read, so settings may be missing`;
    return main ? new Unreadable('source', cause) : undefined;
  }

  /** A program in shell keeps its scripts in any folder, and often without an extension. Of others, only a container's count. */
  #scripts(): TreeEntry[] {
    const kept = this.files.filter(
      ({ path }) => /^(shipped|tool)$/.test(kindOfPath(path)) && !/(^|\/)(\.|(ci|hack)\/)/.test(path),
    );
    const scripts = kept.filter(
      ({ path }) => SHELL.test(path) || (/(^|\/)[\w-]+$/.test(path) && !NO_SCRIPT.test(path)),
    );
    const others = this.#code.filter(({ path }) => !SHELL.test(path));
    const isMain = scripts.length > others.length * 2 && !this.files.some(({ path }) => path.endsWith('Chart.yaml'));
    return scripts.filter(({ path }) => (isMain ? !path.startsWith('build/') : ENTRY_POINT.test(path)));
  }
}

/** A Rails application in a folder of a gem is there to try the gem in. */
function withoutTrialApps(files: TreeEntry[]): TreeEntry[] {
  if (!files.some(({ path }) => /^[^/]+\.gemspec$/.test(path))) return files;
  const apps = files.flatMap(({ path }) => /^(.+\/)config\/application\.rb$/.exec(path)?.[1] ?? []);
  return files.filter(({ path }) => !apps.some((app) => path.startsWith(app)));
}
