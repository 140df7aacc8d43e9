import { posix } from 'node:path';
import { groupBy } from '../../base/lists.js';
import { folded, isCompound, wordsOfName } from '../../code/names.js';
import type { Modules } from '../../fate/library/modules.js';
import { HOSTS } from '../../prose/commands.js';
import { proseOf, type Sentence, spansOf } from '../../prose/sentences.js';
import { kindOfName, namesOf } from '../../settings/setting.js';
import type { Audited } from '../audited.js';

const LIBRARY = /`([\w@/.-]+)` (?:library|package|gem)\b/g;
const INTEGRATION = /\b(integrat\w+|third.party|interop\w*)\b/i;

/** Tells this project's programs and variables from those of others that its docs also show. */
export class Ownership {
  /** Folded. */
  readonly #own: Set<string>;
  readonly #others = new Set<string>();
  /** The flags that the docs show in the command line of another program. */
  readonly #theirFlags = new Set<string>();
  readonly #prefixes = new Set<string>();

  constructor(
    private readonly audited: Audited,
    { packages }: Modules,
  ) {
    const { repo, name: watch } = audited.upstream.subject;
    const atTop = packages.flatMap(({ name, folder }) =>
      folder === '.' ? posix.basename(name.replace(/\/v\d+$/, '')) : [],
    );
    const names = new Set([repo?.split('/')[1] ?? watch, ...atTop]);
    this.#own = new Set([...names].map(folded));
    for (const [program, all] of groupBy(audited.mentions(), (each) => each.program ?? '')) {
      if (!program || this.isOwn(program)) continue;
      const flags = [...new Set(all.map(({ name }) => name))];
      // A program that goes by another name than its project is known by its flags, but any may have a `--help`.
      const declared = flags.filter((flag) => audited.catalog().find(flag));
      const isOwn =
        !HOSTS.test(program) && declared.filter(isCompound).length >= 3 && declared.length >= flags.length * 0.8;
      (isOwn ? this.#own : this.#others).add(folded(program));
      for (const flag of isOwn ? [] : flags) this.#theirFlags.add(flag);
    }
    const variables = audited.settings.source.flatMap(namesOf).filter((name) => kindOfName(name) === 'variable');
    const families = groupBy(variables, prefixOf);
    for (const name of names) {
      // The variables of git-widget start with GIT_WIDGET_, and those of widget-ng with WIDGET_ alone.
      const whole = wordsOfName(name).join('_');
      const isUsedWhole = [...variables, ...audited.mentions().map((each) => each.name)].some((each) =>
        each.startsWith(`${whole.toUpperCase()}_`),
      );
      this.#prefixes.add(folded(name)).add(isUsedWhole ? whole : prefixOf(name));
      families.delete(prefixOf(name));
    }
    for (const [prefix, family] of families)
      if (family.length > Math.max(2, variables.length / 2)) this.#prefixes.add(prefix);
  }

  isOwn(program: string): boolean {
    return this.#own.has(folded(program)) || this.audited.programs.isOwn(program);
  }

  hasOwnPrefix(variable: string): boolean {
    return [...this.#prefixes].some((prefix) => variable.toLowerCase().startsWith(`${prefix}_`));
  }

  isShownWithOther(flag: string): boolean {
    return this.#theirFlags.has(flag);
  }

  /** Whether a sentence names another program, by a proper name, as a library, or as the docs show it being run. */
  namesOther({ text, previous }: Sentence): boolean {
    const prose = proseOf(text);
    const proper = prose.match(/(?<=[a-z,] )[A-Z][a-z]\w*|\b(?!it's)\w+(?='s )/g) ?? [];
    const words = [...(prose.match(/[\w-]+/g) ?? []), ...spansOf(text).map(({ code }) => code.split(' ')[0] ?? '')];
    const libraries = [...`${previous} ${text}`.matchAll(LIBRARY)].map(([, name = '']) => name);
    return (
      [...proper, ...libraries].some((name) => !this.isOwn(name)) ||
      words.some((word) => this.#others.has(folded(word)))
    );
  }

  /** Whether the path or the headings of a page say that it is about working with another program. */
  isAboutOther({ page, section }: Sentence): boolean {
    const title = page.sections.find(({ heading }) => heading)?.heading;
    return INTEGRATION.test(`${page.path} ${title} ${section.heading}`);
  }
}

export function prefixOf(name: string): string {
  return name.split(/[_.-]/)[0]?.toLowerCase() ?? '';
}
