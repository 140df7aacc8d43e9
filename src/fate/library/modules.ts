import { posix } from 'node:path';
import { append } from '../../base/lists.js';
import { type Family, familyNamed } from '../../code/api/text.js';
import { isLeftOut } from '../../code/paths.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import type { Version } from '../../upstream/git/versions.js';
import { inBatches } from '../../upstream/source/in-batches.js';
import type { Upstream } from '../../upstream/upstream.js';
import { copiesAmong } from '../copies.js';

/** What an import leads to: a file, the folder of a Go package, or a whole Rust crate. */
export interface Module {
  family: Family;
  files: TreeEntry[];
  /** The folder of a Python package, in which its further modules lie. */
  folder?: string;
}

interface Package {
  family: Family;
  name: string;
  folder: string;
  /** The paths that a `package.json` gives for its main module. */
  mains: string[];
}

const MANIFESTS: Record<string, [Family, RegExp]> = {
  'package.json': ['javascript', /^\s{0,4}"name":\s*"(.+?)"|^\{.*?"name":\s*"(.+?)"/m],
  'go.mod': ['go', /^module\s+"?([^\s"]+)/m],
  'Cargo.toml': ['rust', /^\[package\][\s\S]*?^name\s*=\s*"(.+?)"/m],
};
const MAIN = /"(?:main|module|types|typings|source|exports|\.)":\s*(?:\{[^}]*\}|"[^"]*")/g;
const ENDINGS = ['.ts', '.tsx', '.d.ts', '.mts', '.js', '.jsx', '.mjs', '.cjs'];
/** A manifest names what is built, which the repository seldom has. */
const SOURCES = ['src', 'source', 'lib', 'modules'];
const BUILT = /^(\.\/)?((dist|build|lib|esm|cjs|types)\/)+/;

export function familyOf(path: string): Family | undefined {
  return familyNamed(posix.extname(path).slice(1));
}

/** The packages of one version, and the files that an import of each leads to. */
export class Modules {
  readonly #byPath: Map<string, TreeEntry>;
  readonly #byFolder = new Map<string, TreeEntry[]>();

  static async read(upstream: Upstream, version: Version): Promise<Modules> {
    const tree = [...(await upstream.repository.tree(version.commit)).values()];
    const isCopy = copiesAmong(
      tree.map(({ path }) => path),
      version.name,
    );
    const shipped = tree.filter(({ path }) => !isLeftOut(path.replace(/\.d\.ts$/, '.ts')) && !isCopy(path));
    const packages: Package[] = [];
    const isPublished = new Map<string, boolean>();
    const manifests = shipped.filter(({ path }) => Object.hasOwn(MANIFESTS, posix.basename(path)));
    for await (const [{ path }, text] of inBatches(upstream, manifests)) {
      if (typeof text !== 'string') throw text;
      const [family, pattern] = MANIFESTS[posix.basename(path)] as [Family, RegExp];
      const name = pattern.exec(text)?.slice(1).join('');
      const mains = text.match(MAIN)?.flatMap((entry) => entry.match(/[\w./-]+\.[cm]?[jt]sx?(?=")/g) ?? []) ?? [];
      const isPrivate = /"private":\s*true|^publish\s*=\s*false/m.test(text);
      if (name) isPublished.set(`${family} ${posix.dirname(path)}`, !isPrivate);
      if (name && !isPrivate) {
        packages.push({
          family,
          name: family === 'rust' ? name.replaceAll('-', '_') : name,
          folder: posix.dirname(path),
          mains,
        });
      }
    }
    // A package that is never published is a demo or a tool, and offers nothing.
    const isOffered = (path: string, folder = posix.dirname(path)): boolean =>
      isPublished.get(`${familyOf(path)} ${folder}`) ?? (folder === '.' || isOffered(path, posix.dirname(folder)));
    const files = shipped.filter(
      ({ path }) => familyOf(path) && isOffered(path) && !/\.(vue|svelte|astro)$/.test(path),
    );
    return new Modules(files, packages);
  }

  private constructor(
    readonly files: TreeEntry[],
    readonly packages: Package[],
  ) {
    this.#byPath = new Map(files.map((file) => [file.path, file]));
    for (const file of files) append(this.#byFolder, posix.dirname(file.path), file);
    for (const { path } of files) {
      const folder = path.endsWith('/__init__.py') ? posix.dirname(path) : /^(?:src\/)?\w+(?=\.py$)/.exec(path)?.[0];
      if (folder && !this.#byPath.has(posix.join(folder, '../__init__.py'))) {
        packages.push({ family: 'python', name: posix.basename(folder), folder, mains: [] });
      }
    }
  }

  /** The package that an import names. A Go module keeps its name from one major version to the next. */
  packageOf(module: string, family: Family): Package | undefined {
    return this.packages
      .filter((each) => each.family === family && `${unversioned(module)}/`.startsWith(`${unversioned(each.name)}/`))
      .sort((a, b) => b.name.length - a.name.length)[0];
  }

  /** Undefined for another project's module, and for one that is not there. `from` is the file that imports it. */
  find(module: string, family: Family, from = ''): Module | undefined {
    const isRelative = family === 'rust' ? /^(crate|self|super)$/.test(module) : module.startsWith('.');
    const own = isRelative ? undefined : this.packageOf(module, family);
    const within = own ? unversioned(module).slice(unversioned(own.name).length + 1) : '';
    if (family === 'rust')
      return own || from ? this.#crate(own?.folder ?? from.replace(/(^|\/)src\/.*/, '')) : undefined;
    if (isRelative && family === 'python') return this.python(posix.join(from, ...[...module].map(() => '..')));
    if (isRelative) return this.#script([posix.join(from, '..', module)]);
    if (!own) return undefined;
    if (family === 'python') return this.python(own.folder);
    if (family === 'go') return this.#module(family, this.#byFolder.get(posix.join(own.folder, within)) ?? []);
    const paths = within ? [within] : [...own.mains, 'index'];
    const inSource = paths.flatMap((path) => [
      path,
      ...SOURCES.map((folder) => `${folder}/${path.replace(BUILT, '')}`),
    ]);
    return this.#script(inSource.map((path) => posix.join(own.folder, path)));
  }

  has(path: string): boolean {
    return this.#byPath.has(path);
  }

  /** The main module of the package that a file lies in. */
  entryOf({ path }: TreeEntry): Module | undefined {
    const [own] = this.packages
      .filter(({ family, folder }) => family === familyOf(path) && (folder === '.' || path.startsWith(`${folder}/`)))
      .sort((a, b) => b.folder.length - a.folder.length);
    return own && this.find(own.name, own.family);
  }

  /** The files in the same folder. */
  beside({ path }: TreeEntry): TreeEntry[] {
    return this.#byFolder.get(posix.dirname(path)) ?? [];
  }

  /** The module or package at a path with no ending. */
  python(path: string): Module | undefined {
    const files = ['.py', '.pyi', '/__init__.py', '/__init__.pyi'].flatMap((end) => this.#byPath.get(path + end) ?? []);
    return files.length > 0 || this.#byFolder.has(path) ? { family: 'python', files, folder: path } : undefined;
  }

  #script(paths: string[]): Module | undefined {
    const stems = paths.flatMap((path) => [path.replace(/(\.d)?\.[cm]?[jt]sx?$/, ''), posix.join(path, 'index')]);
    const files = stems.flatMap((stem) => ENDINGS.flatMap((ending) => this.#byPath.get(stem + ending) ?? []));
    return this.#module('javascript', [...new Set(files)]);
  }

  #crate(folder: string): Module | undefined {
    const source = posix.join(folder, 'src/');
    return this.#module(
      'rust',
      this.files.filter(({ path }) => path.startsWith(source)),
    );
  }

  #module(family: Family, all: TreeEntry[]): Module | undefined {
    const files = all.filter(({ path }) => familyOf(path) === family);
    return files.length > 0 ? { family, files } : undefined;
  }
}

function unversioned(module: string): string {
  return module.includes('.') ? module.replace(/[/.]v\d+(?=\/|$)/, '') : module;
}
