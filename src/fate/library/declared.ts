import { append } from '../../base/lists.js';
import { once, remembered } from '../../base/once.js';
import { type Declaration, declarationsOf } from '../../code/api/declarations.js';
import type { Family } from '../../code/api/text.js';
import { isComment, NameSearch, withoutTests } from '../../code/search.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import { inBatches } from '../../upstream/source/in-batches.js';
import { treeTask } from '../../upstream/source/task.js';
import type { Upstream } from '../../upstream/upstream.js';
import { familyOf, type Modules } from './modules.js';

export const DECLARATIONS = treeTask(
  'declarations',
  ({ root, text, path, language, parse }) =>
    declarationsOf(root, text, familyOf(path) as Family, (code) => parse(language, code)),
  withoutTests,
);

/** A declaration in its file. */
export interface Found {
  declaration: Declaration;
  file: TreeEntry;
  /** That of which it is a member or a parameter. */
  holder?: Found;
}

/** Where a line may declare a name at the top of its file, or add to one. It only chooses the files to parse. */
const MAY_DECLARE: Record<Family, RegExp> = {
  javascript:
    /^(?: {0,2}(?:export|declare|default|abstract|async) )*(?:class|interface|type|enum|function\*?|const|let|var|namespace) +([\w$]+)|exports\.([\w$]+) *=/gm,
  python: /^(?:async )?(?:class|def) +(\w+)|^(\w+) *[:=]/gm,
  go: /^(?:func|type|var|const) +(?:\((?:\w+ +)?\*?)?(\w+)|^\t([A-Z]\w*)(?:$|[ ,])/gm,
  rust: /\b(?:struct|enum|trait|type|fn|const|static|mod|macro_rules!|for) +(?:r#)?(\w+)|^\s*impl(?:<.*?>)? +(\w+)|^\s*pub use ([^;]+)/gm,
};
const OPENS_DECLARATION =
  /(^\s*|\b(def|fn|func|function|class|type|interface|struct|enum|const|let|var|pub|readonly|static|async|as) +(r#)?|\) |(self|exports|prototype)\.|^\w+\.|def \w+\(.*[ (]|def \w+\(|[{;] )$/;
/** Parsing a file of fewer characters costs less than keeping the result. */
const SMALL_FILE = 4000;
/** A name that so many files seem to declare is seen well enough in some of them. */
const MOST_FILES = 12;

/** What the files of one version declare. Only those that may hold a name that is asked for are parsed. */
export class Declared {
  readonly #parsed = new Map<string, Promise<Found[]>>();

  constructor(
    private readonly upstream: Upstream,
    private readonly commit: string,
    private readonly modules: Modules,
  ) {}

  inFile(file: TreeEntry): Promise<Found[]> {
    const { source, access } = this.upstream;
    return remembered(this.#parsed, file.path, async () => {
      const opened = await source.files.open(file);
      const parse = (): Promise<Declaration[]> => source.files.withTree(opened, DECLARATIONS, undefined);
      const key = [file.id, opened.language?.name];
      const all = await (opened.text.length < SMALL_FILE
        ? parse()
        : access.cache.byContent.memo(DECLARATIONS.name, key, parse));
      return all.map((declaration) => ({ declaration, file }));
    });
  }

  /** Reads the files that may declare these names together, which one after another would each wait for git. */
  async prepare(names: string[], family: Family): Promise<void> {
    const index = await this.#index(family);
    const files = names.map((name) => index.get(name) ?? []).filter(({ length }) => length <= 2);
    await Promise.all(files.flat().map((file) => this.inFile(file)));
  }

  /** What has this name at the top of a file, in any file or in one of `among`. */
  async named(name: string, family: Family, among?: TreeEntry[]): Promise<Found[]> {
    const likely = async (): Promise<TreeEntry[]> =>
      ((await this.#index(family)).get(name) ?? []).filter((file) => !among || among.includes(file));
    const files = among && among.length <= 4 ? among : (await likely()).slice(0, 4 * MOST_FILES);
    const all = await Promise.all(files.map((file) => this.inFile(file)));
    return all.flatMap((found) => found.filter(({ declaration }) => declaration.name === name));
  }

  /** The public declarations of each name, at any depth and in any file of these families. */
  async anywhere(names: string[], families: Family[]): Promise<Map<string, Found[]>> {
    const search = new NameSearch(names);
    const holders = new Map<string, Set<TreeEntry>>(names.map((name) => [name, new Set()]));
    for await (const [file, text] of this.#texts(names.length > 0 ? families : [])) {
      const hits = search.in(text);
      const lines = hits.length > 0 ? text.split('\n') : [];
      for (const { name, row, start, end } of hits) {
        const [line = '', files] = [lines[row], holders.get(name)];
        const mayDeclare =
          start < 200 && line.slice(start, end) === name && OPENS_DECLARATION.test(line.slice(0, start));
        if (files && files.size < MOST_FILES && mayDeclare && !isComment(line)) files.add(file);
      }
    }
    const found = new Map<string, Found[]>();
    for (const [name, files] of holders) {
      const visit = (each: Found): void => {
        const { declaration } = each;
        const isDeclared = declaration.isPublic && !declaration.from && !declaration.isExtension;
        if (isDeclared && declaration.name === name) append(found, name, each);
        for (const inner of below(each, [...declaration.members, ...declaration.parameters])) visit(inner);
      };
      for (const each of (await Promise.all([...files].map((file) => this.inFile(file)))).flat()) visit(each);
    }
    return found;
  }

  readonly #index = once(async (family: Family): Promise<Map<string, TreeEntry[]>> => {
    const { files } = this.modules;
    const read = async (): Promise<[string, number[]][]> => {
      const index = new Map<string, number[]>();
      const places = new Map(files.map((file, place) => [file, place]));
      for await (const [file, text] of this.#texts([family])) {
        const names = [...text.matchAll(MAY_DECLARE[family])].flatMap(
          (match) =>
            match
              .slice(1)
              .join(' ')
              .match(/[\w$]+|\*/g) ?? [],
        );
        for (const name of new Set(names)) append(index, name, places.get(file) ?? 0);
      }
      return [...index];
    };
    const stored = await this.upstream.access.cache.memo('declared', [this.commit, family, files.length], read);
    return new Map(stored.map(([name, places]) => [name, places.flatMap((place) => files[place] ?? [])]));
  });

  async *#texts(families: Family[]): AsyncGenerator<[TreeEntry, string]> {
    const files = this.modules.files.filter(({ path }) => families.includes(familyOf(path) as Family));
    for await (const [file, text] of inBatches(this.upstream, files)) {
      // A file that is too large is generated. Any other that cannot be read may hold the name.
      if (typeof text === 'string') yield [file, text];
      else if (text.name !== 'TooLarge') throw text;
    }
  }
}

export function below(holder: Found, declarations: Declaration[]): Found[] {
  return declarations.map((declaration) => ({ declaration, file: holder.file, holder }));
}
