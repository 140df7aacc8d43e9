import { append } from '../../../base/append.js';
import type { TreeEntry } from '../../../upstream/git/blobs.js';
import { treeTask } from '../../../upstream/source/task.js';
import type { Project } from '../../project.js';
import { type Items, itemsOf, noItems } from './items.js';
import { Program } from './program.js';

/** Functions with parameters, and methods, can give no default. An `impl` holds the constants of its type. */
const DECLARATION = /\b(?:(?:struct|enum|type|const|static) (\w+)|fn (\w+)\(\)|impl(?: Default for)? (\w+) \{)/g;
const TEST_MODULE_HEAD = /^#\[cfg\(test\)\]\nmod \w+ \{$/gm;
const ITEM_START = /^(?:\}\s*)?(?:#\[|(?:pub|use|mod|impl|struct|enum|type|const|static|fn|async|unsafe)\b)/m;

export const RUST_ITEMS = treeTask('rust-items', ({ root }) => itemsOf(root), withoutClosingTests);

/** The tests that end a file are often half of it. They are cut only if no line after their head could start an item. */
function withoutClosingTests(text: string): string {
  const tests = [...text.matchAll(TEST_MODULE_HEAD)].at(-1);
  return !tests || ITEM_START.test(text.slice(tests.index + tests[0].length)) ? text : text.slice(0, tests.index);
}

export function itemsIn(project: Project, files: TreeEntry[]): Promise<[string, Items][]> {
  return Promise.all(
    files.map(
      async (file): Promise<[string, Items]> => [file.path, (await project.parsed(file, RUST_ITEMS)) ?? noItems()],
    ),
  );
}

/**
 * Does `work` on the files that it needs. A workspace has thousands, so it starts with `seeds`, and is done again with
 * the files that declare the names which it looked up, until there are no more.
 */
export async function withProgram<T>(project: Project, seeds: TreeEntry[], work: (program: Program) => T): Promise<T> {
  const declaring = seeds.length > 0 ? await indexOf(project) : new Map<string, TreeEntry[]>();
  const paths = project.all.map(({ path }) => path);
  const seen = new Set(seeds);
  const items = await itemsIn(project, seeds);
  for (;;) {
    const program = new Program(items, paths);
    const result = work(program);
    const more = [...new Set([...program.asked].flatMap((name) => declaring.get(name) ?? []))].filter(
      (file) => !seen.has(file),
    );
    if (more.length === 0) return result;
    for (const file of more) seen.add(file);
    items.push(...(await itemsIn(project, await project.withoutTests(more))));
  }
}

async function indexOf(project: Project): Promise<Map<string, TreeEntry[]>> {
  const declaring = new Map<string, TreeEntry[]>();
  await Promise.all(
    project.all.map(async (file) => {
      const names = Array.from((await project.text(file)).matchAll(DECLARATION), ([, ...groups]) => groups.join(''));
      for (const name of new Set(names)) if (name !== 'default' && name !== 'new') append(declaring, name, file);
    }),
  );
  for (const files of declaring.values()) files.sort((a, b) => (a.path < b.path ? -1 : 1));
  return declaring;
}
