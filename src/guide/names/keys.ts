import { append } from '../../base/lists.js';
import { isCompound } from '../../code/names.js';
import type { Name } from '../../fate/fate.js';
import { nameOf } from '../../fate/spellings.js';
import { Catalog } from '../../settings/catalog.js';
import { readAllSettings } from '../../settings/read-settings.js';
import { ANY, namesOf, plainKey, type Setting } from '../../settings/setting.js';
import type { Version } from '../../upstream/git/versions.js';
import type { Upstream } from '../../upstream/upstream.js';

export interface FullName extends Name {
  /** What the guide writes, where that is only the end of the name. */
  short?: string;
}

/** A guide seldom writes a key out. It leaves off the tables above it, and gives the entries of a map names of its own. */
export class Keys {
  readonly catalog: Catalog;
  /** By each of their names, also with tables left off the front. */
  readonly #byEnding = new Map<string, string[]>();

  static async at(upstream: Upstream, version: Version): Promise<Keys> {
    const subject = { ...upstream.subject, settings: upstream.subject.settings ?? { auto: true } };
    const { source } = await readAllSettings({ ...upstream, subject }, version);
    return new Keys(Array.isArray(source) ? source : []);
  }

  constructor(settings: Setting[]) {
    this.catalog = new Catalog(settings, 'source');
    for (const name of new Set(settings.flatMap(namesOf))) {
      const steps = name.replace(/^--/, '').split('.');
      for (const at of steps.keys()) append(this.#byEnding, steps.slice(at).join('.'), name);
    }
  }

  hasEnding(key: string): boolean {
    return spellingsOf(key).some((each) => this.#byEnding.has(each));
  }

  endings(): string[] {
    return [...this.#byEnding.keys()];
  }

  /** The setting that a key stands for, where only one fits. One ordinary word fits too much, unless it `isSure`. */
  full(typed: string, isSure = false): FullName {
    const key = plainKey(typed);
    const spellings = spellingsOf(key);
    const exact = spellings.find((each) => this.catalog.has(each));
    const fitting =
      isSure || isCompound(key) ? (spellings.map((each) => this.#byEnding.get(each)).find(Boolean) ?? []) : [];
    const settings = new Set(fitting.map((name) => this.catalog.find(name)?.key));
    return !exact && fitting[0] && settings.size === 1 ? { ...nameOf(fitting[0]), short: key } : nameOf(exact ?? key);
  }
}

/** The key as it is, and with each name within it taken for an entry of a map. */
function spellingsOf(key: string): string[] {
  const steps = key.split('.');
  return [key, ...steps.map((_, at) => steps.with(at, ANY).join('.')).slice(1, -1)];
}
