import { cached } from '../../base/once.js';
import { folded, isCompound } from '../../code/names.js';
import type { Mention } from '../../prose/mentions.js';
import { ANY } from '../../settings/setting.js';
import { type Fit, isConvincing, isOpen, isWithin, type KeyNode, type Walk } from '../key-tree.js';
import { identifierChecker } from './identifiers.js';
import { type Alternative, type Answer, type Lookup, mostLike, VERY_NEAR, withoutSiblings } from './unknown.js';

export function keyChecker(lookup: Lookup): (mention: Mention) => Answer {
  const keys = lookup.audited.keys();
  const asIdentifier = identifierChecker(lookup);
  return (mention) => {
    const placed = placeKey(mention, lookup);
    if (placed) return inTable(mention, placed, lookup);
    // An example of one or two lines has too little beside a misspelt key to be placed by.
    const { node, stuckAt } = keys.walk(keys.top, mention.path);
    const isLast =
      mention.form === 'shown' && stuckAt === mention.path.length - 1 && (stuckAt > 0 || isCompound(mention.name));
    return (isLast && lookup.misspelt(mention.name, keysBelow(node))) || asIdentifier(mention);
  };
}

interface Placed {
  fit?: Fit;
  walks: Walk[];
  /** The docs spell the key from the top of the program's config. */
  isFull: boolean;
}

/** Where the key lies, if its table, its example or its own first segments show it to be of this program's config. */
export function placeKey({ name, path, form, siblings }: Mention, { audited, ownership }: Lookup): Placed | undefined {
  const keys = audited.keys();
  const isAlone = form === 'prose' || name.startsWith('--');
  const fit = isAlone ? keys.fit(path.map((_, index) => path.slice(0, index + 1))) : keys.fitOf(siblings);
  // A program's keys stand under its name in a pyproject.toml.
  if (path[0] === 'tool' && path.length > 2 && ownership.isOwn(path[1] ?? '') && keys.named('tool').length === 0)
    return { walks: [keys.walk(keys.top, path, 2)], isFull: true };
  if (!fit || !isWithin(path, fit.wrapper) || path.length === fit.wrapper.length) return undefined;
  const isFull = fit.roots.includes(keys.top) && fit.wrapper.length === 0;
  const isSmall = isFull && fit.total - fit.matched <= 1 && form !== 'defined';
  if (!isSmall && (isAlone || !isConvincing(fit))) return undefined;
  return { fit, walks: fit.roots.map((root) => keys.walk(root, path, fit.wrapper.length)), isFull };
}

function inTable(mention: Mention, { fit, walks, isFull }: Placed, lookup: Lookup): Answer {
  const { audited, code, ownership, misspelt } = lookup;
  const { name, path, form } = mention;
  const reached = walks.filter(({ stuckAt }) => stuckAt === undefined);
  const last = path.at(-1) ?? '';
  // A page about another program shows that one's config, which may well be much like this one's.
  const mayBeTheirs = form === 'shown' && fit !== undefined && ownership.isAboutOther(mention.sentence);
  if (reached.length > 0) {
    const [{ node, isNamed }] = reached as [Walk];
    const isRespelt =
      isNamed && last !== ANY && reached.every((each) => each.node.name.toLowerCase() !== last.toLowerCase());
    if (!isRespelt || form === 'prose' || code.hasString(last)) return isNamed ? 'known' : undefined;
    // The key's own spelling is all that is wrong, so some other must show that the example is this program's.
    const isVouchedFor =
      !fit ||
      path.length > fit.wrapper.length + 1 ||
      fit.matched > 2 ||
      (fit.matched === 2 && fit.total === 2) ||
      fit.total === 1;
    const correction = /^[\w-]+$/.test(node.name) ? node.name : undefined;
    return mayBeTheirs || !isVouchedFor
      ? undefined
      : { word: last, isOurs: true, correction, likely: { ...alternativeOf(node), likeness: 1 } };
  }
  const [{ node, stuckAt = 0 }] = walks.toSorted((a, b) => (b.stuckAt ?? 0) - (a.stuckAt ?? 0)) as [Walk];
  const word = path[stuckAt] ?? '';
  // An example has a line for each table on the way, and the first that is unknown speaks for the rest.
  const isToldAbove =
    stuckAt < path.length - 1 &&
    mention.siblings.some((each) => each.path.join() === path.slice(0, stuckAt + 1).join());
  if (isOpen(node) || isToldAbove || !/^[A-Za-z][\w-]*$/.test(word)) return undefined;
  const slip = misspelt(word, keysBelow(node));
  if (slip || mayBeTheirs) return slip;
  const likely = mostLike(word, withoutSiblings(keysBelow(node), mention));
  const isSure = fit !== undefined && fit.matched >= 5 && fit.matched >= fit.total * 0.8 && form === 'defined';
  // A dotted name that the code spells out is that of a module, an event or the like.
  if (name.includes('.') && code.hasString(name)) return undefined;
  if (!code.has(word)) return { word, isOurs: true, isClosed: isSure, likely };
  if ((likely?.likeness ?? 0) >= VERY_NEAR && !code.hasString(word)) return { word, isOurs: true, likely };

  // The word is in the code, so the key is wrong only if it stands under the wrong table.
  const tail = path.slice(stuckAt);
  const namesakes = form !== 'prose' && isFull ? audited.keys().named(last) : [];
  const [only, other] = namesakes.filter((each) => isNearby(each, node, tail));
  if (!only || other)
    return isSure && namesakes.length > 0 && tail.length === 1
      ? { word, isOurs: true, isClosed: path.length > 1 }
      : undefined;
  const doubt = isSure ? undefined : 'unread-keys';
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

const keysBelow = cached((node: KeyNode): Alternative[] => [...node.children.values()].map(alternativeOf));

function alternativeOf({ key, settings }: KeyNode): Alternative {
  return { name: key, citation: settings[0]?.citation };
}
