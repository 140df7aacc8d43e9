import { once } from '../../base/once.js';
import { nearest } from '../../base/words.js';
import type { Mention } from '../../prose/mentions.js';
import { ANY, kindOfName } from '../../settings/setting.js';
import { type Fit, isConvincing, isOpen, isWithin, type KeyNode, type Walk } from '../key-tree.js';
import { folded, isCompound, wordsIn } from '../source/words.js';
import { type Alternative, isAmongOurs, type Lookup, mostLike, type Standing, withoutSiblings } from './unknown.js';

const FILE_OR_HOST = /\.(\w{1,4}|yaml|jsonc?|json5|local|service|socket|properties)$/i;
const KEYSTROKE_OR_HEADER = /^[A-Z]\w*-|^(ctrl|alt|shift|cmd)-/;
/** An id or a digest, as an example has it, or a pattern such as `select-N`. */
const MADE_UP = /[-_][A-Z]+$|\d[A-Za-z]+\d|\d[A-Z][a-z]?[A-Z]|[b-df-hj-np-tv-xz]{6}/;
const SIBLINGS_SEARCHED = 16;

/** Checks the keys of a config against the settings, and any other identifier against the words of the code. */
export function keyChecker(lookup: Lookup): (mention: Mention) => Standing {
  const { audited, code } = lookup;
  const alternatives = once((): Alternative[] => {
    const documented = audited
      .mentions()
      .flatMap(({ name, path }) => (kindOfName(name) === 'key' ? path.slice(-1) : []));
    const declared = audited.settings.source.map(({ key, citation }) => ({
      name: key.split('.').at(-1) ?? key,
      citation,
    }));
    const all = [...[...new Set(documented)].filter((name) => code.has(name)).map((name) => ({ name })), ...declared];
    return [...new Map(all.map((each) => [each.name, each])).values()].filter(
      ({ name }) => isCompound(name) && kindOfName(name) === 'key',
    );
  });
  const slipsOf = once((word: string): Alternative[] =>
    alternatives().filter(({ name, citation }) => {
      const edits = citation ? 3 : 2;
      const sharesAnEnd = name[0]?.toLowerCase() === word[0]?.toLowerCase() || name.endsWith(word.slice(-3));
      return (
        sharesAnEnd && Math.abs(name.length - word.length) <= edits && nearest(folded(word), [folded(name)], edits)
      );
    }),
  );

  return (mention) => {
    const { name, path, form, sentence } = mention;
    const word = path.at(-1) ?? '';
    const placed = placeKey(mention, lookup);
    if (placed) return inTable(mention, placed, lookup);
    if (!/^[A-Za-z][\w-]*$/.test(word) || !isCompound(word) || (path.length > 1 && FILE_OR_HOST.test(name)))
      return undefined;
    if (KEYSTROKE_OR_HEADER.test(word) || MADE_UP.test(word)) return undefined;
    if (code.has(word)) return form === 'shown' ? undefined : 'known';
    const isOurs = isAmongOurs(mention, (each) => code.mentions(each.path.at(-1) ?? ''));
    if (isOurs === false || (form === 'prose' && lookup.programs.namesOther(sentence))) return undefined;
    if (form === 'shown' && mention.siblings.length > 1) return undefined;
    const homes = form === 'defined' && isOurs ? homesOf(mention, lookup) : [];
    const isListed = homes.length > 0;
    // In prose, nothing but a slip of the pen tells an identifier of this program from any other.
    const near = isListed
      ? [...wordsIn(homes.join('\n'))].filter(isCompound).map((each) => ({ name: each }))
      : slipsOf(word);
    return { word, isOurs: isListed, likely: mostLike(word, withoutSiblings(near, mention)) };
  };
}

interface Placed {
  fit: Fit;
  walks: Walk[];
  /** The docs spell the key from the top of the program's config. */
  isFull: boolean;
}

/** Where the key lies, if its table, its example or its own first segments show it to be of this program's config. */
export function placeKey({ name, path, form, siblings }: Mention, { audited, programs }: Lookup): Placed | undefined {
  const keys = audited.keys();
  const isAlone = form === 'prose' || name.startsWith('--');
  const fit = isAlone ? keys.fit(path.map((_, index) => path.slice(0, index + 1))) : keys.fitOf(siblings);
  const own = path.findIndex((segment, index) => index < 2 && programs.isOwn(segment)) + 1;
  const isWrapped = own > 0 && own < path.length && keys.named(path[own - 1] ?? '').length === 0;
  if (isWrapped && path[0] === 'tool') {
    const whole = { roots: [keys.top], wrapper: path.slice(0, own), matched: 0, total: 0 };
    return { fit: fit ?? whole, walks: [keys.walk(keys.top, path, own)], isFull: true };
  }
  if (!fit || !isWithin(path, fit.wrapper) || path.length === fit.wrapper.length) return undefined;
  const isFull = fit.roots.includes(keys.top) && fit.wrapper.length === 0;
  const isSmall = isFull && fit.total - fit.matched <= 1 && form !== 'defined';
  if (!isSmall && (isAlone || !isConvincing(fit))) return undefined;
  return { fit, walks: fit.roots.map((root) => keys.walk(root, path, fit.wrapper.length)), isFull };
}

function inTable(mention: Mention, { fit, walks, isFull }: Placed, { audited, code }: Lookup): Standing {
  const { path, form } = mention;
  const isQuoted = (word: string): boolean =>
    [`"${word}"`, `'${word}'`, `"${word},`].some((each) => code.hasLiteral(each));
  const reached = walks.filter(({ stuckAt }) => stuckAt === undefined);
  const last = path.at(-1) ?? '';
  if (reached.length > 0) {
    const [{ node, isNamed }] = reached as [Walk];
    const isRespelt =
      isNamed && last !== ANY && reached.every((each) => each.node.name.toLowerCase() !== last.toLowerCase());
    if (!isRespelt || form === 'prose' || isQuoted(last)) return isNamed ? 'known' : undefined;
    return { word: last, isOurs: true, likely: { ...alternativeOf(node), likeness: 1 } };
  }
  const [{ node, stuckAt = 0 }] = walks.toSorted((a, b) => (b.stuckAt ?? 0) - (a.stuckAt ?? 0)) as [Walk];
  const word = path[stuckAt] ?? '';
  // An example has a line for each table on the way, and the first that is unknown speaks for the rest.
  const isToldAbove =
    stuckAt < path.length - 1 &&
    mention.siblings.some((each) => each.path.join() === path.slice(0, stuckAt + 1).join());
  if (isOpen(node) || isToldAbove || !/^[A-Za-z][\w-]*$/.test(word)) return undefined;
  const likely = mostLike(word, withoutSiblings([...node.children.values()].map(alternativeOf), mention));
  if (!code.has(word)) return { word, isOurs: true, likely };
  if ((likely?.likeness ?? 0) >= 0.8 && !isQuoted(word)) return { word, isOurs: true, likely };

  // The word is in the code, so the key is wrong only if it stands under the wrong table.
  const tail = path.slice(stuckAt);
  const moved = audited
    .keys()
    .named(last)
    .filter((each) => form !== 'prose' && isFull && isNearby(each, node, tail));
  const [only] = moved;
  if (!only || moved.length > 1) return undefined;
  const isSure = fit.matched >= 5 && fit.matched >= fit.total * 0.8 && form === 'defined';
  const doubt = isSure ? undefined : 'the table may have keys that were not read';
  return { word, isOurs: true, likely: { ...alternativeOf(only), likeness: 1 }, doubt };
}

/** Whether a key differs from what the docs wrote by one table more or less. */
function isNearby({ key }: KeyNode, owner: KeyNode, tail: string[]): boolean {
  const segments = (text: string): string[] =>
    folded(text)
      .split('.')
      .filter((each) => each && each !== ANY);
  const both = [segments(key), segments([owner.key, ...tail].join('.'))].sort((a, b) => a.length - b.length);
  const [shorter = [], longer = []] = both;
  return shorter.length > 1 && longer.some((_, index) => longer.toSpliced(index, 1).join() === shorter.join());
}

function alternativeOf({ key, settings }: KeyNode): Alternative {
  return { name: key, citation: settings[0]?.citation };
}

/** The texts of the files that have nearly all the other names of the list. Names that are strewn about match by chance. */
function homesOf({ name, siblings }: Mention, { code }: Lookup): string[] {
  const others = siblings.flatMap((each) => (each.name === name ? [] : each.path.slice(-1)));
  const words = [...new Set(others)].filter(isCompound).slice(0, SIBLINGS_SEARCHED);
  const counts = new Map<string, number>();
  for (const word of words) {
    const files = [...new Set([word, word.replaceAll('-', '_')])].flatMap((spelling) => code.filesWith(spelling));
    for (const text of new Set(files.map((file) => file.text))) counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return [...counts].flatMap(([text, count]) => (count >= words.length * 0.75 ? [text] : []));
}
