import { once } from '../../base/once.js';
import type { Mention } from '../../prose/mentions.js';
import { kindOfName, namesOf } from '../../settings/setting.js';
import { prefixOf } from './programs.js';
import { type Alternative, hasAddedSuffix, type Lookup, mostLike, type Standing, withoutSiblings } from './unknown.js';

export function variableChecker({ audited, code, programs }: Lookup): (mention: Mention) => Standing {
  const catalog = audited.catalog();
  const isKnown = (name: string): boolean => catalog.find(name) !== undefined || code.has(name);
  const documented = [...new Set(audited.mentions().map(({ name }) => name))].filter(
    (name) => kindOfName(name) === 'variable',
  );
  const declared = catalog.settings.flatMap((setting) =>
    namesOf(setting).flatMap((name) => (kindOfName(name) === 'variable' ? [{ name, citation: setting.citation }] : [])),
  );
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

  return (mention) => {
    const { name, form, sentence } = mention;
    if (!/^[A-Z][A-Z\d]*(_[A-Z\d]+)+$|^[A-Z]{4,}\d+$/.test(name)) return undefined;
    if (isKnown(name)) return 'known';
    // A script of the docs may set a variable for its own later use.
    const expands = new RegExp(`\\$\\{?${name}\\b`);
    if (form === 'shown' && sentence.section.blocks.some((block) => block.kind === 'code' && expands.test(block.text)))
      return undefined;
    const prefix = prefixOf(name);
    if (!programs.hasOwnPrefix(name)) {
      // A list of variables often has those that a library reads among the program's own.
      const own = mention.siblings.filter((each) => programs.hasOwnPrefix(each.name) && isKnown(each.name));
      if (form !== 'defined' || own.length < 2 || code.has(name.slice(prefix.length))) return undefined;
      const family = withoutSiblings(alternativesOf(prefixOf(own[0]?.name ?? '')), mention);
      const prefixed = family.find((each) => each.name.replace(/^[^_]+_/, '') === name);
      return { word: name, isOurs: prefixed !== undefined, likely: prefixed && { ...prefixed, likeness: 1 } };
    }
    const bare = prefix.toUpperCase();
    const isPutTogether = [`"${bare}_"`, `'${bare}_'`, `"${bare}"`].some((literal) => code.hasLiteral(literal));
    if (!areSpelledOut(prefix) || (isPutTogether && code.has(name.slice(prefix.length)))) return undefined;
    if (hasAddedSuffix(name, code)) return undefined;
    const likely = mostLike(name, withoutSiblings(alternativesOf(prefix), mention), `${prefix}_`);
    return { word: name, isOurs: true, likely };
  };
}
