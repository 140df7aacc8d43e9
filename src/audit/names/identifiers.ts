import { once } from '../../base/once.js';
import { isCompound } from '../../code/names.js';
import type { Mention } from '../../prose/mentions.js';
import { kindOfName } from '../../settings/setting.js';
import { type Alternative, type Answer, isAmongOurs, type Lookup } from './unknown.js';

const FILE_OR_HOST = /\.(\w{1,4}|yaml|jsonc?|json5|local|service|socket|properties)$/i;
const KEYSTROKE_OR_HEADER = /^[A-Z]\w*-|^(ctrl|alt|shift|cmd)-/;
/** An id or a digest, as an example has it, or a pattern such as `select-N`. */
const MADE_UP = /[-_][A-Z]+$|\d[A-Za-z]+\d|\d[A-Z][a-z]?[A-Z]|[b-df-hj-np-tv-xz]{6}/;
const METRIC = /^[a-z]+(_[a-z\d]+){2,}$/;

/** Checks a name that has no place among the settings against the words of the code. */
export function identifierChecker({ audited, code, ownership, misspelt }: Lookup): (mention: Mention) => Answer {
  const isMetric = (name: string): boolean => METRIC.test(name) && ownership.hasOwnPrefix(name);
  const valid = once((): Alternative[] => {
    const documented = audited
      .mentions()
      .flatMap(({ name, path }) => (kindOfName(name) === 'key' ? path.slice(-1) : []));
    const inCode = [...new Set(documented)].filter((name) =>
      (isMetric(name) ? endsOf(name).filter(isCompound) : [name]).some((each) => code.has(each)),
    );
    const declared = audited.settings.source.map(({ key, citation }) => ({ name: key.replace(/.*\./, ''), citation }));
    return [...declared, ...inCode.map((name) => ({ name }))].filter(({ name }) => isCompound(name));
  });

  return (mention) => {
    const { name, path, form, sentence } = mention;
    const word = path.at(-1) ?? '';
    if (!/^[A-Za-z][\w-]*$/.test(word) || !isCompound(word) || (path.length > 1 && FILE_OR_HOST.test(name)))
      return undefined;
    if (KEYSTROKE_OR_HEADER.test(word) || MADE_UP.test(word)) return undefined;
    if (code.has(word) || audited.keys().named(word).length > 0) return form === 'shown' ? undefined : 'known';
    const isOwnMetric = form !== 'shown' && isMetric(name);
    const spellingsOf = (each: Mention): string[] => (isOwnMetric ? endsOf(each.name) : each.path.slice(-1));
    if (isOwnMetric && endsOf(name).some((each) => code.has(each))) return 'known';
    const isOurs = isAmongOurs(mention, (each) => spellingsOf(each).some((own) => code.mentions(own)));
    const slip = form !== 'shown' || isOurs ? misspelt(word, valid(), true) : undefined;
    if (slip) return { ...slip, sort: 'identifier' };
    const isListed = isOurs === true && form === 'defined';
    if (isOwnMetric) return { word, isOurs: isListed, sort: 'metric', spellings: endsOf(name).filter(isCompound) };
    if (isOurs === false || (form === 'prose' && ownership.namesOther(sentence))) return undefined;
    if (form === 'shown' && mention.siblings.length > 1) return undefined;
    // Among all the words of the code some are near by chance, so only a setting's plural or another order counts.
    const [plural] = audited.keys().named(`${word}s`);
    const other = isListed ? reordered(word).find((each) => code.hasString(each)) : undefined;
    const meant = plural ? { name: plural.name, citation: plural.settings[0]?.citation } : other && { name: other };
    return { word, isOurs: isListed, sort: 'identifier', likely: meant ? { ...meant, likeness: 1 } : undefined };
  };
}

/** The name with its first or its last word at the other end. */
function reordered(name: string): string[] {
  return [name.replace(/^([^_-]+)([_-])(.+)/, '$3$2$1'), name.replace(/(.+)([_-])([^_-]+)$/, '$3$2$1')];
}

/** Libraries put a namespace and a subsystem before the name of a metric, and its kind after it. */
function endsOf(metric: string): string[] {
  return [...new Set([metric, metric.replace(/_(total|bucket|sum|count|created)$/, '')])].flatMap((whole) => {
    const words = whole.split('_');
    return words.map((_, index) => words.slice(index).join('_')).filter((end, index) => index < 3 || isCompound(end));
  });
}
