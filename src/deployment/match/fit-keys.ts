import { posix } from 'node:path';
import { append, groupBy } from '../../base/lists.js';
import { folded, respelt } from '../../code/names.js';
import type { Catalog } from '../../settings/catalog.js';
import { kindOfName } from '../../settings/setting.js';
import type { Instance, Key, Part } from '../instance.js';
import { respell } from './respell.js';
import { Usage } from './usage.js';

/** How deep the settings may lie in a larger file. `[tool.widget]` is two deep. */
const DEEPEST_ROOT = 3;

/** The program that configs are fitted to: the settings of both versions, and what it may be called. */
export interface Program {
  catalog: Catalog;
  names: string[];
}

export function isCalled({ names }: Program, text = ''): boolean {
  return names.some((name) => folded(name) === folded(text));
}

/** Whether a name of the program stands in the text as whole words. */
export function isNamedIn({ names }: Program, text = ''): boolean {
  return names.some((name) => `-${respelt(text, '-')}-`.includes(`-${respelt(name, '-')}-`));
}

/**
 * An instance with only the keys that are meant for the program, spelt as it spells them. There are several if a file
 * configures it in several tables, as under two aliases of one subchart.
 */
export function fitKeys(instance: Instance, program: Program): Instance[] {
  const parts = new Map<Part, Key[]>();
  for (const key of instance.keys) append(parts, key.part, key);
  const isCommand = (keys: Key[]): boolean => keys.some(({ kind }) => kind === 'flag' || kind === 'word');
  const runsIt = [...parts].some(([{ name }, keys]) => isCommand(keys) && isNamedIn(program, name));
  const isItsChart = instance.kind === 'release' && isCalled(program, posix.basename(instance.pin?.name ?? ''));

  const choices = [...parts].map(([part, typed]): Key[][] => {
    // A script runs other programs too.
    if (isCommand(typed) && runsIt && part.name && !isNamedIn(program, part.name))
      return [typed.filter(({ kind }) => kind === 'variable')];
    const keys = typed.flatMap((key) => {
      if (key.kind === 'word') return subcommand(key, program);
      return instance.kind === 'release' ? key : respell(key, program.catalog, program.names);
    });
    if (part.at || isItsChart || keys.some(({ kind }) => kind !== 'key')) return [keys];
    const tables = tablesOf(keys, part, program);
    if (tables.length > 0) return tables;
    const name = posix.basename(part.name);
    const usage = new Usage(keys, program.catalog);
    // Where no key of the program is known, any file may be its config.
    const isNamed = isNamedIn(program, name) || /^(conf|settings|application)/i.test(name);
    const isIts = isNamed || usage.matched > usage.unknown.length || !hasKeys(program);
    return [part.isIncidental && !isIts ? [] : keys];
  });
  const count = Math.max(1, ...choices.map(({ length }) => length));
  return Array.from({ length: count }, (_, index) => {
    const keys = choices.flatMap((tables) => tables[index] ?? tables[0] ?? []);
    const table = count > 1 ? choices.find(({ length }) => length === count)?.[index]?.[0]?.part.at : undefined;
    return { ...instance, name: table?.join('.') ?? instance.name, keys };
  });
}

function hasKeys({ catalog }: Program): boolean {
  return catalog.settings.some(({ key, chart }) => !chart && kindOfName(key) === 'key');
}

/** A command may start with the program's own name, which is no subcommand. */
function subcommand(key: Key, program: Program): Key[] {
  const path = key.path.slice(key.path.findIndex((word) => isCalled(program, String(word))) + 1);
  return path.length > 0 ? [{ ...key, path }] : [];
}

/** The tables of a larger file that have more of the program's keys than its top has, the best first. */
function tablesOf(keys: Key[], part: Part, program: Program): Key[][] {
  const { catalog } = program;
  const top = new Usage(keys, catalog);
  const isValues = /values/.test(posix.basename(part.name));
  const outside = keys.filter(({ path }) => !catalog.has(String(path[0])));
  const candidates = Array.from({ length: DEEPEST_ROOT }, (_, index) => index + 1).flatMap((depth) => {
    const deeper = outside.filter(
      ({ path }) => path.length > depth && path.slice(0, depth + 1).every((name) => typeof name === 'string'),
    );
    return [...groupBy(deeper, ({ path }) => path.slice(0, depth).join('\0'))].map(([id, below]) => {
      const at = id.split('\0');
      const inner = { ...part, at };
      const own = below.map((key) => {
        const path = key.path.slice(depth);
        return { ...key, name: path.join('.'), path, part: inner };
      });
      const { matched, unknown } = new Usage(own, catalog);
      return {
        keys: own,
        at,
        matched,
        isMostlyKnown: matched > unknown.length,
        hasName: isNamedIn(program, at.at(-1)),
      };
    });
  });
  const [best] = candidates
    .filter(({ at, matched, isMostlyKnown, hasName }) => {
      // A single key may fit by chance, so it counts only where a table is expected, or if the file has no other key.
      const isLikely =
        isMostlyKnown && (matched > 1 || top.unknown.length === 1 || at[0] === 'tool' || (isValues && at.length === 1));
      return hasName ? matched >= top.matched : isLikely && matched > top.matched;
    })
    .sort((a, b) => +b.hasName - +a.hasName || b.matched - a.matched);
  if (!best) return [];
  const isAlias = (other: typeof best): boolean =>
    isValues && other !== best && other.isMostlyKnown && other.at.length === 1 && best.at.length === 1;
  return [best, ...candidates.filter(isAlias)].map((table) => table.keys);
}
