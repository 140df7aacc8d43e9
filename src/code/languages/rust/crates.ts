import { append, groupBy } from '../../../base/lists.js';
import { once, remembered } from '../../../base/once.js';
import type { File, Piece } from '../../declaration.js';
import type { Modules } from '../../language.js';
import type { Program } from '../../program.js';
import { namesIn } from '../../split.js';
import { marksTest } from './attributes.js';

export const LAYOUT = {
  tokens:
    /\/\/.*|\/\*[\s\S]*?\*\/|\bb?r(?:"[^"]*"|#"[\s\S]*?"#|##"[\s\S]*?"##)|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'\\?"'|(\n)(?=[A-Za-z#])(?<![,([{=]\r?\n)(?!where\b|(?:pub )?\w+:[^:])/g,
  preamble: /^#\[[\s\S]*\]\s*(\/\/.*\n\s*)*$/,
  describe,
};
const ITEM =
  /\bimpl(?:<[^{]*?>)? (?:[^{]*? for )?(?:\w+::)*(\w+)(?=[^{;()]*\{)|\b(?:struct|enum|type|const|static(?: ref| mut)?|fn) (?!fn )(\w+)|\buse ([\w:{}*,\s]+);/g;
/** What is looked for from other files: a type, a constant, a function outside any `impl`, and an `impl`. */
const INDEXED =
  /\b(?:struct|enum|type|const|static) (?!fn )(\w+)|^(?:pub\S* )?(?:const )?fn (\w+)|^(impl)(?: Default for)? (\w+) \{/gm;

function describe(text: string, preamble: string): Omit<Piece, 'start'> {
  const attributes = (preamble + (/^#\[.*?\]/.exec(text)?.[0] ?? '')).match(/^#\[.*\]/gm) ?? [];
  if (attributes.some(marksTest)) return { keyword: 'test', names: [] };
  const single = /^(?:pub\S* )?(?:async |const )*fn (\w+)/.exec(text)?.[1];
  if (single) return { keyword: 'function', names: [single] };
  let owner = '';
  const names = [...text.matchAll(ITEM)].flatMap(([, type, name = '', used]) => {
    owner = type ?? owner;
    if (text.startsWith('impl')) return name ? `${owner}.${name}` : [];
    return used ? namesIn(used, /\w+|\*/g) : type ? [] : [name, `${name}.default`, `${owner}.${name}`];
  });
  return { names };
}

/** The name of the crate's folder, as a path spells it. It is empty for a crate at the top of the repository. */
export function crateOf(path: string): string {
  return /([^/]*)\/src\//.exec(path)?.[1]?.replaceAll('-', '_') ?? '';
}

/** The modules that lead to a file, by its path. */
export function modulesOf(path: string): string[] {
  const folders = path.replace(/(\/(mod|lib|main))?\.rs$/, '').replaceAll('-', '_');
  return folders.split('/').filter((folder) => folder !== 'src');
}

/** The first module of the `use` that brings in each name. */
function rootsOfUses({ text }: File): Map<string, string> {
  const uses = [...text.matchAll(/^\s*(?:pub )?use (\w+)::([^;]*);/gm)];
  return new Map(
    uses.flatMap(([, root = '', rest = '']) => namesIn(rest, /\w+(?!\w|::)/g).map((name) => [name, root])),
  );
}

/** A path leads to the file of its last module. Where that does not have the name, any file of the crate may. */
export function modules(program: Program): Modules {
  const crates = groupBy(program.files, ({ path }) => crateOf(path));
  const byModule = groupBy(program.files, ({ path }) => modulesOf(path).at(-1) ?? '');
  const roots = new Set(['crate', 'self', 'super', ...program.files.flatMap(({ path }) => modulesOf(path))]);
  const indexOf = once((crate: string): Map<string, File[]> => {
    const declaring = new Map<string, File[]>();
    for (const file of crates.get(crate) ?? []) {
      const names = Array.from(file.text.matchAll(INDEXED), (groups) => groups.slice(1).join(''));
      for (const name of new Set(names)) append(declaring, name, file);
    }
    return declaring;
  });
  const declaring = (crate: string, name: string): File[] => indexOf(crate).get(name) ?? [];
  const uses = new Map<File, Map<string, string>>();
  const openings = new Map<File, Set<string>>();
  // A file can be very large, and is asked about many names.
  const opens = (file: File, block: string): boolean =>
    remembered(openings, file, () => new Set(file.text.match(/(?:impl Default for|mod) \w+ \{/g))).has(`${block} {`);
  const filesOf: Modules['filesOf'] = (from, name, importer) => {
    const own = crateOf(importer.path);
    if (!from) {
      const [type = '', member] = name.split('.');
      if (!member) return [];
      if (member === 'default' && opens(importer, `impl Default for ${type}`)) return [importer];
      return [importer, ...declaring(own, `impl${type}`).filter((file) => !declaring(own, type).includes(file))];
    }
    const [first = '', last = first] = [from.split('.')[0], from.split('.').at(-1)];
    const root = remembered(uses, importer, () => rootsOfUses(importer)).get(first) ?? first;
    if (/^[A-Z]/.test(last)) return [];
    if (opens(importer, `mod ${last}`)) return [importer];
    if (!roots.has(root)) return [];
    const crate = crates.has(root) ? root : own;
    const around = modulesOf(importer.path);
    const module = last === 'crate' ? own : last === 'self' ? around.at(-1) : last === 'super' ? around.at(-2) : last;
    const named = (byModule.get(module ?? '') ?? []).filter(
      (file) => crateOf(file.path) === crate && file.declaring(name).length > 0,
    );
    // Of two modules of one name, one often only uses what the other declares.
    const owners = named.length > 1 ? named.filter((file) => declaring(crate, name).includes(file)) : [];
    if (owners.length > 0) return owners;
    // A name in lower case may be a module, which no function elsewhere stands for.
    if (named.length > 0 || byModule.has(name)) return named;
    const anywhere = declaring(crate, name);
    const below = anywhere.filter(({ path }) => modulesOf(path).includes(module ?? ''));
    return below.length > 0 ? below : anywhere;
  };
  const known = new Map<string, File[]>();
  return {
    filesOf: (from, name, file) => remembered(known, `${file.path} ${from} ${name}`, () => filesOf(from, name, file)),
  };
}
