import { append } from '../../base/append.js';
import { once } from '../../base/once.js';
import { blockLines, type Page, type Section } from '../../formats/markup/page.js';
import { withOwners } from '../../settings/reference-headings.js';
import { ANY, type Citation, plainKey, type Setting } from '../../settings/setting.js';
import type { Scene } from '../rule.js';

/** A setting with its actual default: the source's where that is known, or else the reference's. */
export interface Known {
  key: string;
  spelled: string;
  actual?: { value: string; citation: Citation; inSource: boolean };
  /** Other values that are also its default, such as when its whole table is left out. */
  also: string[];
  description: string;
  source?: Setting;
  reference?: Setting;
}

export interface Meaning {
  candidates: Known[];
  /** Whether the name or the page says whose setting it is. */
  settled: boolean;
}

const named = (key: string): string[] => key.split('.').filter((segment) => segment !== ANY);

/** Works out which setting a name on a page means. */
export class SettingIndex {
  readonly #byLeaf = new Map<string, Known[]>();
  readonly #contexts = new WeakMap<Page, ReturnType<typeof contextOf>>();

  constructor({ reference, source }: Scene['settings']) {
    const sides = new Map<string, Pick<Known, 'source' | 'reference'>>(
      source.map((each) => [each.key, { source: each }]),
    );
    for (const each of reference) sides.set(each.key, { ...sides.get(each.key), reference: each });
    for (const [key, side] of sides) {
      const leaf = key.split('.').at(-1) ?? key;
      append(this.#byLeaf, leaf, known(key, side));
    }
  }

  meaning(name: string, page: Page, section: Section): Meaning {
    const segments = named(plainKey(name.replace(' ', '.')));
    const candidates = (this.#byLeaf.get(segments.at(-1) ?? '') ?? []).filter(({ key }) => endsWith(key, segments));
    const whole = candidates.filter(({ key }) => named(key).length === segments.length);
    if (segments.length > 1) return { candidates: whole.length > 0 ? whole : candidates, settled: true };
    if (candidates.length === 0) return { candidates, settled: false };

    const context = this.#contexts.get(page) ?? contextOf(page);
    this.#contexts.set(page, context);
    const [place, leaf] = [page.sections.indexOf(section), segments[0]];
    const owner = context.owners[place];
    const ownerOf = ({ key }: Known): string => named(key).slice(0, -1).join('.');
    const ways: ((candidate: Known) => boolean)[] = [
      (each) => owner !== undefined && [named(each.key).join('.'), ownerOf(each)].includes(owner),
      (each) => context.keysIn(place).has(`${ownerOf(each)}.${leaf}`),
      (each) => context.keysIn(place).has(`[${ownerOf(each)}]`),
      (each) => context.topicsOf(place).has(ownerOf(each).split('.').at(-1) ?? ''),
      (each) =>
        ownerOf(each)
          .split('.')
          .every((segment) => context.pathParts.has(segment)),
    ];
    for (const way of ways) {
      const meant = candidates.filter(way);
      if (meant.length > 0) return { candidates: meant, settled: true };
    }
    return { candidates, settled: false };
  }
}

function endsWith(key: string, segments: string[]): boolean {
  const tail = key.split('.').slice(-segments.length);
  // In `agents.helper.model`, the docs give an entry a name.
  const byPlace =
    tail.length === segments.length &&
    tail[0] !== ANY &&
    tail.every((each, index) => each === ANY || each === segments[index]);
  return byPlace || named(key).slice(-segments.length).join('.') === segments.join('.');
}

function known(key: string, { source, reference }: Pick<Known, 'source' | 'reference'>): Known {
  const from = source && source.default.kind !== 'unknown' ? source : reference;
  const given = from?.default;
  return {
    key,
    spelled: reference?.spelled ?? key,
    actual:
      from && given?.kind === 'value'
        ? { value: given.value, citation: given.citation ?? from.citation, inSource: from === source }
        : undefined,
    also: source?.withoutTable?.kind === 'value' ? [source.withoutTable.value] : [],
    description: `${source?.description ?? ''} ${reference?.description ?? ''}`,
    source,
    reference,
  };
}

/** What each section of a page, by its place, says of the settings that it is about. */
function contextOf({ path, sections }: Page): {
  owners: (string | undefined)[];
  pathParts: Set<string>;
  keysIn(place: number): Set<string>;
  topicsOf(place: number): Set<string>;
} {
  const owners = withOwners(sections, ({ blocks }) => blocks.some(({ kind }) => kind === 'table'));
  const words = (text: string): string[] => {
    const plain = text
      .toLowerCase()
      .replace(/[^a-z\d]+/g, '_')
      .replace(/^_|_$/g, '');
    return [plain, plain.replace(/_(settings|options|configuration|config|section)$/, '')];
  };
  return {
    owners: owners.map(({ owner }) => owner && named(plainKey(owner)).join('.')),
    pathParts: new Set(
      path
        .replace(/\.\w+$/, '')
        .split('/')
        .flatMap(words),
    ),
    keysIn: once((place: number) => {
      const text = sections[place]?.blocks.flatMap(blockLines).join('\n') ?? '';
      const keys = text.match(/\[[\w.<>*-]+\](?!\.)|\[?[\w-]+\]?(?:\.(?:[\w-]+|<[\w-]+>)\]?)+/g) ?? [];
      return new Set(
        keys.map((key) =>
          /^\[.*\]$/.test(key) ? `[${named(plainKey(key)).join('.')}]` : named(plainKey(key)).join('.'),
        ),
      );
    }),
    topicsOf: once((place: number) => {
      const above: Section[] = [];
      for (const each of sections.slice(0, place + 1).reverse())
        if (each.level < (above.at(-1)?.level ?? 9)) above.push(each);
      return new Set(above.flatMap(({ heading }) => words(heading)));
    }),
  };
}
