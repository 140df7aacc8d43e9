import { posix } from 'node:path';
import { append } from '../../../base/append.js';
import { once } from '../../../base/once.js';
import { javascriptBlock } from '../../../formats/code/terms/javascript.js';
import { pythonBlock } from '../../../formats/code/terms/python.js';
import { type Block, emptyBlock, lastName } from '../../../formats/code/terms/term.js';
import { lineFinder, quoteAt, type Span } from '../../../formats/lines.js';
import type { TreeEntry } from '../../../upstream/git/blobs.js';
import { treeTask } from '../../../upstream/source/task.js';
import type { Project } from '../../project.js';
import type { Citation } from '../../setting.js';
import { Scope } from './scope.js';
import { type Site, sitesIn } from './sites.js';

/** The paths of the Python modules that are named for a config. */
export const CONFIG_MODULE = /(^|\/)_?(config(uration)?|settings)(\/\w+)?\.py$/;

/** A line this long was written by a bundler. */
const BUNDLED = /^.{20000}/m;

/** One Python or JavaScript file. */
export class Module {
  readonly scope: Scope;
  readonly #lineOf: (offset: number) => number;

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
    return this.path.endsWith('.py');
  }

  cite(at: Span): Citation {
    return { path: this.path, line: this.#lineOf(at[0]), quote: quoteAt(this.text, at) };
  }
}

/** The files of a project. Each is parsed when it is first needed. */
export class Modules {
  /** By the last part of the path that imports them. */
  readonly #byName = new Map<string, TreeEntry[]>();
  readonly #byPath: Map<string, TreeEntry>;

  constructor(private readonly project: Project) {
    this.#byPath = new Map(project.all.map((file) => [file.path, file]));
    for (const file of project.all) append(this.#byName, posix.basename(importPath(file.path)), file);
  }

  async containing(strings: string[], among?: TreeEntry[]): Promise<Module[]> {
    return this.load(await this.project.containing(strings, among));
  }

  load(files: TreeEntry[]): Promise<Module[]> {
    return Promise.all(files.map(({ path }) => this.#at(path)));
  }

  /** The module of this project that `from` names in an import. */
  async imported(from: string, importer: Module): Promise<Module | undefined> {
    const { wanted, isRelative } = importer.isPython
      ? pythonPath(from, importer.path)
      : scriptPath(from, importer.path);
    const fits = (path: string): boolean => path === wanted || (!isRelative && path.endsWith(`/${wanted}`));
    const files = (this.#byName.get(posix.basename(wanted)) ?? []).filter(
      ({ path }) => fits(importPath(path)) && (isRelative || this.#isRoot(importPath(path).slice(0, -wanted.length))),
    );
    const [file] = files.sort((a, b) => shared(b.path, importer.path) - shared(a.path, importer.path));
    return file && this.#at(file.path);
  }

  /** `import json` never means a module inside a package. */
  #isRoot(folder: string): boolean {
    return !this.#byPath.has(`${folder}__init__.py`);
  }

  readonly #at = once(async (path: string): Promise<Module> => {
    const file = this.#byPath.get(path) as TreeEntry;
    const text = await this.project.text(file);
    const block = BUNDLED.test(text) ? emptyBlock() : await this.project.parsed(file, TERMS);
    return new Module(path, text, block, this);
  });
}

export const TERMS = treeTask('terms', ({ path, root }): Block => {
  try {
    return path.endsWith('.py') ? pythonBlock(root) : javascriptBlock(root);
  } catch (error) {
    // Generated code can nest deeper than the stack, and declares no settings.
    if (error instanceof RangeError) return emptyBlock();
    throw error;
  }
});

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

function shared(a: string, b: string): number {
  const index = [...a].findIndex((letter, place) => letter !== b[place]);
  return index < 0 ? a.length : index;
}
