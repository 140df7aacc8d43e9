import type { Value } from '../../base/compare-values.js';
import { append, groupBy } from '../../base/lists.js';
import { remembered } from '../../base/once.js';
import { isCompound } from '../../code/names.js';
import type { Page, Section } from '../../formats/markup/page.js';
import { type Mention, pathOf } from '../../prose/mentions.js';
import type { Statement } from '../../prose/statements.js';
import { namesInHeading } from '../../prose/terms.js';
import { ANY, type Citation, kindOfName, type Setting } from '../../settings/setting.js';
import type { Audited } from '../audited.js';
import { isConvincing, isWithin, type KeyNode, KeyTree } from '../key-tree.js';
import { namedParts, type OwnerTests, ownerTestsOn } from './page-context.js';

/** A setting with its actual default: the source's where that is known, or else the reference's. */
export interface Known {
  key: string;
  spelled: string;
  actual?: Value & { citation: Citation; inSource: boolean; implied?: boolean };
  /** Another value that is also its default, when its whole table is left out. */
  also?: Value;
  source?: Setting;
  reference?: Setting;
}

export interface Meaning {
  candidates: Known[];
  /** Goes into the finding's id in place of the candidate's key, so that a row that is added beside it leaves the id alone. */
  firstKey?: string;
  /** What says whose setting it is: the name, the page's words, or the names that stand beside it. */
  settledBy?: 'name' | 'page' | 'siblings';
}

/** Works out which setting a name on a page means. */
export class SettingIndex {
  readonly #keys: KeyTree;
  readonly #references: Map<string, Setting[]>;
  readonly #inReference: Set<Setting>;
  readonly #ownerTests = new Map<Page, OwnerTests>();
  readonly #listed = new Map<Section, Map<string, Mention[]>>();
  readonly #areFlags = new Map<Mention[], boolean>();

  constructor(private readonly audited: Audited) {
    const { source, reference } = audited.settings;
    this.#keys = new KeyTree([...source, ...reference]);
    this.#references = groupBy(reference, ({ key }) => key);
    this.#inReference = new Set(reference);
    for (const mention of audited.mentions().filter(({ form }) => form !== 'prose')) {
      const inSection = remembered(this.#listed, mention.sentence.section, () => new Map<string, Mention[]>());
      append(inSection, mention.path.at(-1) ?? '', mention);
    }
  }

  meaning(statement: Statement): Meaning {
    const { name } = statement;
    if (kindOfName(name) === 'key') return this.#ofKey(statement);
    const settings = this.audited.catalog().findAll(name);
    if (settings.length === 0 && name.includes('.')) return this.#ofKey(statement);
    const candidates = settings
      .filter(({ negated }) => !negated?.includes(name))
      .map((source) => known(source.key, source));
    const references = this.#references.get(name) ?? [];
    return {
      candidates: settings.length > 0 ? candidates : references.map((each) => known(name, undefined, each)),
      settledBy: 'name',
    };
  }

  #ofKey({ name, sentence, path = pathOf(name), lead }: Statement): Meaning {
    const { page, section, place } = sentence;
    const meaning = (nodes: KeyNode[], settledBy?: Meaning['settledBy']): Meaning => ({
      candidates: [...new Set(nodes)].flatMap((node) => this.#knownAt(node)),
      settledBy,
    });
    const namesakes = this.#keys.named(path.findLast((segment) => segment !== ANY) ?? '');
    if ('column' in lead && this.#isTableOfCases(section, name)) return meaning([]);

    const listed = this.#listed.get(section)?.get(path.at(-1) ?? '');
    const siblings =
      (listed?.find((each) => each.sentence.place === place) ?? listed?.find(({ form }) => form === 'defined'))
        ?.siblings ?? [];
    if (namesakes.length === 0) return this.#asFlag(name, siblings);
    const fit = this.#keys.fitOf(siblings);
    const beside =
      isConvincing(fit) && isWithin(path, fit.wrapper) ? this.#reached(fit.roots, path, fit.wrapper.length) : [];
    const whole = path.length > 1 ? this.#reached([this.#keys.top], path) : [];
    if (whole.length > 0 && beside.every((node) => whole.includes(node)))
      return meaning([...whole, ...namesakes.filter((each) => whole.some((own) => isInListOf(each, own)))], 'name');

    const tests = remembered(this.#ownerTests, page, () => ownerTestsOn(page));
    const byPage = (all: KeyNode[]): KeyNode[] | undefined => {
      const isMeant = tests(section).find((test) => all.some(({ parts }) => test(parts)));
      return isMeant && all.filter(({ parts }) => isMeant(parts));
    };
    const segments = namedParts(path.join('.'));
    const nodes = namesakes.filter((node) => endsWith(node, segments));
    const meant = byPage(nodes);
    if (this.#isUnderOtherTable(section, beside)) return meaning(meant ?? [], 'page');
    if (fit && beside.length > 0) {
      // Many tables have a `name` beside a `kind`, so two plain words settle nothing where a third does not fit.
      const isByChance = fit.matched === 2 && fit.total > 2 && !isCompound(path.at(-1) ?? '');
      const settledBy = isByChance ? undefined : 'siblings';
      return { ...meaning(byPage(beside) ?? beside, settledBy), firstKey: (meant ?? nodes)[0]?.key };
    }
    if (meant) return meaning(meant, 'page');
    // The names around it are of another table, or of none that was read.
    const isOfOtherOwner = siblings.length > 1 && (isConvincing(fit) || !isCompound(path.at(-1) ?? ''));
    return meaning(isOfOtherOwner ? [] : nodes);
  }

  /** Docs write a flag without its dashes where a config file or a function takes it too. */
  #asFlag(name: string, siblings: Mention[]): Meaning {
    const flagsOf = (key: string): Setting[] => this.audited.catalog().findAll(`--${key.replaceAll('_', '-')}`);
    const areFlags = remembered(this.#areFlags, siblings, () => {
      const flags = siblings.filter((each) => flagsOf(each.name).length > 0).length;
      return flags >= 2 && flags >= siblings.length * 0.6;
    });
    return {
      candidates: areFlags ? flagsOf(name).map((source) => known(source.key, source)) : [],
      settledBy: 'siblings',
    };
  }

  /** Whether the heading spells out a table of the program's, and none of these keys lies in it. */
  #isUnderOtherTable(section: Section, nodes: KeyNode[]): boolean {
    const [heading = ''] = section.headingCode ?? [];
    const tables = /^\[|\w\.\w/.test(heading) ? this.#keys.named(pathOf(heading).at(-1) ?? '') : [];
    const isIn = ({ key }: KeyNode): boolean => tables.some((table) => `${key}.`.startsWith(`${table.key}.`));
    return tables.length > 0 && nodes.length > 0 && !nodes.some(isIn);
  }

  /** Under the heading of a single setting, the rows of a table are its values or cases, and no settings. */
  #isTableOfCases(section: Section, row: string): boolean {
    const [heading] = namesInHeading(section);
    if (heading === undefined || heading === row) return false;
    const nodes = this.#keys.named(pathOf(heading).at(-1) ?? '');
    return nodes.length > 0 ? nodes.every(({ children }) => children.size === 0) : this.audited.catalog().has(heading);
  }

  #reached(roots: KeyNode[], path: string[], start = 0): KeyNode[] {
    const walks = roots.map((root) => this.#keys.walk(root, path, start));
    return walks.flatMap(({ node, stuckAt, isNamed }) => (stuckAt === undefined && isNamed ? [node] : []));
  }

  #knownAt({ key, settings }: KeyNode): Known[] {
    const reference = settings.find((each) => this.#inReference.has(each));
    const sources = settings.filter((each) => !this.#inReference.has(each));
    return (sources.length > 0 ? sources : [undefined]).map((source) => known(source?.key ?? key, source, reference));
  }
}

/** Whether one key is that of another in a map of such tables, as `pools.*.size` is to `pool.size`. Docs write both alike. */
function isInListOf({ key }: KeyNode, single: KeyNode): boolean {
  return `.${key}`.toLowerCase().endsWith(`.${single.key.toLowerCase().replace('.', `s.${ANY}.`)}`);
}

function endsWith({ key, parts }: KeyNode, segments: string[]): boolean {
  if (segments.every((each, index) => each === parts.at(index - segments.length))) return true;
  // In `agents.helper.model`, the docs give an entry a name.
  const tail = key.toLowerCase().split('.').slice(-segments.length);
  return tail[0] !== ANY && segments.every((each, index) => tail[index] === ANY || tail[index] === each);
}

export function known(key: string, source?: Setting, reference?: Setting): Known {
  const from = source && source.default.kind !== 'unknown' ? source : reference;
  const given = from?.default;
  return {
    key,
    spelled: reference?.spelled ?? key,
    actual:
      from && given?.kind === 'value'
        ? { ...given, citation: given.citation ?? from.citation, inSource: from === source }
        : undefined,
    also: source?.withoutTable?.kind === 'value' ? source.withoutTable : undefined,
    source,
    reference,
  };
}
