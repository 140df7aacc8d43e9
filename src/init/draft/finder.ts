import { append } from '../../base/append.js';
import { distinctValues, type Value } from '../../base/compare-values.js';
import { once } from '../../base/once.js';
import { count, nearest } from '../../base/words.js';
import type { ReadContext } from '../../claims/evidence/reader.js';
import { foundAt } from '../../claims/read-evidence.js';
import { hasValue } from '../../claims/reading.js';
import { fixedParts } from '../../prose/quoted-messages.js';
import type { Catalog } from '../../settings/catalog.js';
import { ANY, namesOf, plainKey, type Setting, shownDefault } from '../../settings/setting.js';
import type { Evidence } from '../../watch/evidence.js';
import type { Messages, Translation } from './messages.js';
import type { SourceFiles } from './source-files.js';
import { type NameKind, wordCount } from './tokens.js';

/** Evidence that was read at the pin. */
export interface Resolved {
  evidence: Evidence;
  read?: Value;
}

/** With more defaults than this under one name, a value that fits one of them may do so by chance. */
const MOST_DEFAULTS = 4;
/** A shorter phrase may be two letters away from a name by chance. */
const SLIP_CHARS = 10;

/** The strings by which a quoted message may be found in the source: all of it, or what is no placeholder. */
export function partsOfMessage(text: string): string[] {
  const fixed = fixedParts(text).filter((part) => wordCount(part) >= 3);
  return [...new Set([text, ...fixed.sort((a, b) => b.length - a.length).slice(0, 2)])];
}

/** Finds evidence for what a guide names. It gives only what `check` will be able to read. */
export class Finder {
  /** By each of their keys with tables left off the front: `net.retries` is also `retries`. */
  readonly #byEnding = new Map<string, Setting[]>();
  /** A name in one of the files that declare settings may be a setting that no reader could see. */
  readonly #declaring = new Set<string>();

  constructor(
    private readonly context: ReadContext,
    private readonly catalog: Catalog,
    private readonly messages: Messages,
    private readonly files: SourceFiles,
  ) {
    for (const setting of catalog.settings.filter(({ isDescribed }) => !isDescribed)) {
      const endings = namesOf(setting).flatMap((name) =>
        name.split('.').map((_, at, steps) => steps.slice(at).join('.')),
      );
      this.#declaring.add(setting.citation.path);
      for (const ending of new Set(endings)) append(this.#byEnding, ending, setting);
    }
  }

  /** The settings, message or constants of this name, each with another value. */
  readonly declared = once(async (name: string, kind: NameKind): Promise<Resolved[]> => {
    const settings = this.#settingsNamed(name, kind);
    if (settings.length > 0 || kind === 'word') return this.#withValues(settings.map((setting) => ({ setting })));
    const message = /[._-]|[a-z][A-Z]/.test(name) && this.messages.withKey(name);
    return this.#withValues(message ? [evidenceOf(message)] : this.files.definitions(name));
  });

  /** A place in the source that has the name, where it has no one value. */
  readonly used = once((name: string): Promise<Resolved | undefined> => {
    const [setting] = this.#matching(name);
    const last = name.split('.').at(-1)?.replace(/^-+/, '') ?? name;
    return this.first([
      ...(setting ? [{ file: setting.citation.path, contains: last }] : []),
      ...this.files.uses(name, this.#declaring),
    ]);
  });

  readonly quoted = once((text: string): Promise<Resolved | undefined> => {
    const message = this.messages.withText(text);
    return this.first(message ? [evidenceOf(message)] : partsOfMessage(text).flatMap((part) => this.files.uses(part)));
  });

  /** Whether a token such as `cache-duration` is a name and no phrase: it is a known one, or a slip for one. */
  isName(compound: string): boolean {
    if (!/\w[.-]\w/.test(compound)) return false;
    return (
      this.#matching(compound).length > 0 || (compound.length >= SLIP_CHARS && this.#meant(compound) !== undefined)
    );
  }

  whyMissing(name: string): string {
    const { unread } = this.files;
    const meant = name.includes(' ') ? undefined : this.#meant(name);
    const but = unread > 0 ? `, but ${count(unread, 'file')} could not be searched` : '';
    return `it is not in the source${but}${meant ? `; the nearest is ${meant}` : ''}`;
  }

  readonly #meant = once((name: string): string | undefined => {
    const known = [...this.#byEnding.keys(), ...this.messages.keys()].map((each) =>
      name.startsWith('-') ? each : each.replace(/^--/, ''),
    );
    return nearest(
      name,
      known.filter((each) => each[0] === name[0] && Math.abs(each.length - name.length) <= 2),
      2,
    );
  });

  async first(candidates: Evidence[]): Promise<Resolved | undefined> {
    for (const evidence of candidates) {
      const seen = await foundAt(evidence, this.context.version, this.context.upstream);
      if (seen) return { evidence, read: hasValue(seen) ? seen : undefined };
    }
    return undefined;
  }

  async #withValues(candidates: Evidence[]): Promise<Resolved[]> {
    const found = await Promise.all(candidates.map((evidence) => this.first([evidence])));
    return distinctValues(found.flatMap((resolved) => (resolved?.read ? { ...resolved, ...resolved.read } : [])));
  }

  /** One name for each default that the settings of this name have. */
  #settingsNamed(name: string, kind: NameKind): string[] {
    const settings = this.#matching(name);
    if (kind !== 'code' && new Set(settings.map(({ key }) => key)).size > 1) return [];
    const byDefault = new Map(settings.toReversed().map((setting) => [shownDefault(setting.default), setting.key]));
    // A flag may be shared by settings whose keys differ, and the guide speaks of the flag.
    if (settings.length > 0 && this.catalog.find(name)) return [name];
    return byDefault.size > MOST_DEFAULTS ? [] : [...byDefault.values()];
  }

  #matching(name: string): Setting[] {
    const key = name.startsWith('-') ? name : plainKey(name);
    // A guide gives an entry of a map a name of its own, as in `hosts.backup.port`.
    const ofEntries = key
      .split('.')
      .map((_, at, steps) => steps.with(at, ANY).join('.'))
      .slice(1);
    const exact = [key, ...ofEntries].map((each) => this.catalog.findAll(each)).find((found) => found.length > 0);
    return (
      exact ??
      (this.#byEnding.get(key) ?? this.#byEnding.get(`--${key}`) ?? []).toSorted((a, b) => a.key.length - b.key.length)
    );
  }
}

function evidenceOf({ file, key }: Translation): Evidence {
  return { file, key };
}
