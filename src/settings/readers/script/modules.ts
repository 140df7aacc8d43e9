import { posix } from 'node:path';
import { append } from '../../../base/append.js';
import { TooLarge } from '../../../base/errors.js';
import { inMiB } from '../../../base/limits.js';
import { once, remembered } from '../../../base/once.js';
import { javascriptBlock } from '../../../formats/code/terms/javascript.js';
import { pythonBlock } from '../../../formats/code/terms/python.js';
import { type Block, emptyBlock, lastName } from '../../../formats/code/terms/term.js';
import { type LineFinder, lineFinder, quoteAt, type Span } from '../../../formats/lines.js';
import type { TreeEntry } from '../../../upstream/git/blobs.js';
import { treeTask } from '../../../upstream/source/task.js';
import type { Project } from '../../project.js';
import type { Citation } from '../../setting.js';
import { Scope } from './scope.js';
import { type Site, sitesIn } from './sites.js';

/** A line this long was written by a bundler. */
const BUNDLED = /^.{20000}/m;
/** Reading a file's terms takes up to 400 times its size in memory. */
const MAX_CHARS = 1024 * 1024;

/** One Python or JavaScript file. */
export class Module {
  readonly scope: Scope;
  readonly #lineOf: LineFinder;

  constructor(
    readonly path: string,
    readonly text: string,
    block: Block,
    readonly modules: Modules,
  ) {
    this.scope = new Scope(this, block);
    this.#lineOf = lineFinder(text);
  }

  /** Every term of the file. */
  readonly sites = once((): Site[] => sitesIn(this.scope));

  /** The places that read a member, by its name. */
  readonly members = once((): Map<string, Site[]> => {
    const byName = new Map<string, Site[]>();
    for (const site of this.sites()) if (site.term.kind === 'member') append(byName, lastName(site.term), site);
    return byName;
  });

  /** Whether the file has these words. It is asked once for each setting. */
  readonly has = once((words: string): boolean => this.text.includes(words));

  get isPython(): boolean {
    return isPython(this.path);
  }

  cite(at: Span): Citation {
    return { path: this.path, line: this.#lineOf(at[0]), quote: quoteAt(this.text, at) };
  }
}

/** The files of a project. Each is parsed when it is first needed. */
export class Modules {
  /** By the last part of the path that imports them. */
  readonly #byName = new Map<string, TreeEntry[]>();
  readonly #paths: Set<string>;

  constructor(private readonly project: Project) {
    this.#paths = new Set(project.all.map(({ path }) => path));
    for (const file of project.all) append(this.#byName, posix.basename(importPath(file.path)), file);
  }

  async containing(strings: string[], among?: TreeEntry[]): Promise<Module[]> {
    return this.load(await this.project.containing(strings, among));
  }

  load(files: TreeEntry[]): Promise<Module[]> {
    return Promise.all(files.map((file) => this.#open(file)));
  }

  /** The module of this project that `from` names in an import. */
  async imported(from: string, importer: Module): Promise<Module | undefined> {
    const { wanted, isRelative } = importer.isPython
      ? pythonPath(from, importer.path)
      : scriptPath(from, importer.path);
    const fits = (path: string): boolean =>
      isRelative ? path === wanted : `/${path}`.endsWith(`/${wanted}`) && this.#isRoot(path.slice(0, -wanted.length));
    const files = (this.#byName.get(posix.basename(wanted)) ?? []).filter(
      ({ path }) => isPython(path) === importer.isPython && fits(importPath(path)),
    );
    const [file] = files.sort((a, b) => sharedStart(b.path, importer.path) - sharedStart(a.path, importer.path));
    return file && this.#open(file);
  }

  /** `import json` never means a module inside a package. */
  #isRoot(folder: string): boolean {
    return !this.#paths.has(`${folder}__init__.py`);
  }

  #open(file: TreeEntry): Promise<Module> {
    return remembered(this.project.modules, file.path, async () => {
      const text = await this.project.text(file);
      return new Module(file.path, text, (await this.#blockOf(file, text)) ?? emptyBlock(), this);
    });
  }

  async #blockOf(file: TreeEntry, text: string): Promise<Block | undefined> {
    if (BUNDLED.test(text)) return undefined;
    if (text.length <= MAX_CHARS) return this.project.parsed(file, TERMS);
    const cause = `${file.path} is over the limit of ${inMiB(MAX_CHARS)} for a script that declares settings`;
    return this.project.passOver(file, new TooLarge('source', cause));
  }
}

export const TERMS = treeTask('terms', ({ path, root }) => (isPython(path) ? pythonBlock : javascriptBlock)(root));

function isPython(path: string): boolean {
  return path.endsWith('.py');
}

export function importPath(path: string): string {
  return path.replace(/\.(py|[cm]?[jt]sx?)$/, '').replace(/\/(__init__|index)$/, '');
}

interface Wanted {
  wanted: string;
  isRelative: boolean;
}

function pythonPath(from: string, importer: string): Wanted {
  const [, dots = '', rest = ''] = /^(\.*)(.*)$/s.exec(from) ?? [];
  const path = rest.replaceAll('.', '/');
  return { wanted: dots ? posix.join(importer, ...[...dots].map(() => '..'), path) : path, isRelative: dots !== '' };
}

/** `@app/a/b`, `@/a/b` and `~/a/b` lead to `a/b` below some folder. A bare name is another's package. */
function scriptPath(from: string, importer: string): Wanted {
  if (from.startsWith('.')) return { wanted: importPath(posix.join(importer, '..', from)), isRelative: true };
  return { wanted: importPath(/^(?:[@~#][^/]*|src|lib|app)\/(.+)/.exec(from)?.[1] ?? '\0'), isRelative: false };
}

/** How many characters two paths start with in common. Of two files that fit an import, the nearer is meant. */
function sharedStart(a: string, b: string): number {
  const index = [...a].findIndex((letter, place) => letter !== b[place]);
  return index < 0 ? a.length : index;
}
