import { once } from '../../base/once.js';
import { blockLines, type Page, type Section } from '../../formats/markup/page.js';
import { withOwners } from '../../settings/data/reference-headings.js';
import { ANY, plainKey } from '../../settings/setting.js';

/** The segments of a key that are names, in lower case. */
export function namedParts(key: string): string[] {
  return key
    .toLowerCase()
    .split('.')
    .filter((segment) => segment !== ANY);
}

/** Tests of whether a section of a page is about the key with these named parts, the surest first. */
export type OwnerTests = (section: Section) => ((parts: string[]) => boolean)[];

export function ownerTestsOn({ path, sections }: Page): OwnerTests {
  const owners = withOwners(sections, ({ blocks }) => blocks.some(({ kind }) => kind === 'table'));
  const places = new Map(sections.map((section, place) => [section, place]));
  const pathParts = new Set(
    path
      .replace(/\.\w+$/, '')
      .split('/')
      .flatMap(topicsIn),
  );
  const plain = (key: string): string => namedParts(plainKey(key)).join('.');

  const keysIn = once((place: number): Set<string> => {
    const text = sections[place]?.blocks.flatMap(blockLines).join('\n') ?? '';
    const keys = text.match(/\[[\w.<>*-]+\](?!\.)|(?<![\w-])\[?[\w-]+\]?(?:\.(?:[\w-]+|<[\w-]+>)\]?)+/g) ?? [];
    return new Set(keys.map((key) => (/^\[.*\]$/.test(key) ? `[${plain(key)}]` : plain(key))));
  });
  const topicsOf = once((place: number): Set<string> => {
    const above: Section[] = [];
    for (const each of sections.slice(0, place + 1).reverse())
      if (each.level < (above.at(-1)?.level ?? 9)) above.push(each);
    return new Set(above.flatMap(({ heading }) => topicsIn(heading)));
  });

  return (section) => {
    const place = places.get(section) ?? 0;
    const [owner, keys, topics] = [plain(owners[place]?.owner ?? ''), keysIn(place), topicsOf(place)];
    const tableOf = (parts: string[]): string => parts.slice(0, -1).join('.');
    return [
      (parts) => owner !== '' && (parts.join('.') === owner || tableOf(parts) === owner),
      (parts) => keys.has(parts.join('.')),
      (parts) => keys.has(`[${tableOf(parts)}]`),
      (parts) => topics.has(parts.at(-2) ?? ''),
      (parts) => parts.length > 1 && parts.slice(0, -1).every((part) => pathParts.has(part)),
    ];
  };
}

/** The names of a table that a heading such as "Queue settings" may stand for. */
function topicsIn(text: string): string[] {
  const plain = text
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/^_|_$/g, '');
  return [plain, plain.replace(/_(settings|options|configuration|config|section)$/, '')].filter(Boolean);
}
