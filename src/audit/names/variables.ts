import { groupBy } from '../../base/lists.js';
import { once } from '../../base/once.js';
import type { Mention } from '../../prose/mentions.js';
import { kindOfName } from '../../settings/setting.js';
import { prefixOf } from './ownership.js';
import {
  type Alternative,
  type Answer,
  declaredNames,
  isAmongOurs,
  isPutTogether,
  type Lookup,
  mostLike,
  withoutSiblings,
} from './unknown.js';

export function variableChecker({ audited, code, ownership, misspelt }: Lookup): (mention: Mention) => Answer {
  const catalog = audited.catalog();
  const isKnown = (name: string): boolean => catalog.find(name) !== undefined || code.has(name);
  const mentions = audited.mentions().filter(({ name }) => kindOfName(name) === 'variable');
  const documented = [...new Set(mentions.map(({ name }) => name))];
  const declared = declaredNames(audited, 'variable');
  const valid = [...declared, ...documented.filter(isKnown).map((name) => ({ name }))];
  const alternativesOf = once((prefix: string): Alternative[] => {
    const pattern = new RegExp(`\\b${prefix.toUpperCase()}_[A-Z\\d_]*[A-Z\\d]\\b`, 'g');
    const written = code.filesWith(`${prefix.toUpperCase()}_`).flatMap(({ text }) => text.match(pattern) ?? []);
    return [
      ...declared.filter(({ name }) => prefixOf(name) === prefix),
      ...[...new Set(written)].map((name) => ({ name })),
    ];
  });
  /** Where a program makes its variables out of its keys, the source has few of those that the docs name. */
  const areSpelledOut = once((prefix: string): boolean => {
    const family = documented.filter((name) => prefixOf(name) === prefix);
    const missing = family.filter((name) => !isKnown(name) && !code.mentions(name));
    return missing.length <= Math.max(1, family.length * 0.15, Math.min(3, alternativesOf(prefix).length));
  });

  const definedOn = groupBy(mentions, ({ form, sentence }) => (form === 'defined' ? sentence.page.path : ''));
  /** The prefix of the program's own variables, on a page that mostly defines those. */
  const usualPrefixOn = once((page: string): string | undefined => {
    const all = definedOn.get(page)?.map(({ name }) => name) ?? [];
    const own = all.filter((name) => ownership.hasOwnPrefix(name) && isKnown(name));
    return own[0] && own.length >= all.length / 2 ? prefixOf(own[0]) : undefined;
  });
  /** The code often keeps WIDGET_SIZE in a constant SIZE, which is then no name that a user can set. */
  const withItsPrefix = (name: string, prefix: string): Alternative | undefined => {
    const whole = `${prefix.toUpperCase()}_${name}`;
    const prefixed = alternativesOf(prefix).find((each) => each.name === whole && !documented.includes(whole));
    return prefixed && !code.hasString(name) ? prefixed : undefined;
  };

  return (mention) => {
    const { name, form, sentence } = mention;
    if (!/^[A-Z][A-Z\d]*(_[A-Z\d]+)+$|^[A-Z]{4,}\d+$/.test(name)) return undefined;
    const usual = form === 'defined' ? usualPrefixOn(sentence.page.path) : undefined;
    const prefixed = usual && !catalog.find(name) && withItsPrefix(name, usual);
    if (prefixed) return { word: name, isOurs: true, likely: { ...prefixed, likeness: 1 } };
    if (isKnown(name)) return 'known';
    // A script of the docs may set a variable for its own later use.
    const expands = new RegExp(`\\$\\{?${name}\\b`);
    if (form === 'shown' && sentence.section.blocks.some((block) => block.kind === 'code' && expands.test(block.text)))
      return undefined;
    const slip = misspelt(name, valid, true);
    if (slip) return slip;
    const prefix = prefixOf(name);
    // A list of variables often has those that a library reads among the program's own.
    if (!ownership.hasOwnPrefix(name))
      return (usual || form === 'defined') && !code.has(name.slice(prefix.length) || name)
        ? { word: name, isOurs: false }
        : undefined;
    if (!areSpelledOut(prefix) || isPutTogether(name, code)) return undefined;
    const likely = mostLike(name, withoutSiblings(alternativesOf(prefix), mention), `${prefix}_`);
    const isClosed = form === 'defined' && usual === prefix && isAmongOurs(mention, (each) => isKnown(each.name));
    return { word: name, isOurs: true, isClosed, likely };
  };
}
