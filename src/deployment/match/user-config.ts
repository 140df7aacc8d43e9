import { groupBy } from '../../base/lists.js';
import { remembered } from '../../base/once.js';
import type { Catalog } from '../../settings/catalog.js';
import { type Setting, scopeOf } from '../../settings/setting.js';
import type { Instance, Key, Value } from '../instance.js';
import { type Omission, Usage } from './usage.js';

/** An instance that runs the program, set against the settings of both versions. */
export class UserConfig {
  /** How it uses all the settings that either version has. */
  readonly overall: Usage;
  readonly #usages = new Map<Catalog, Usage>();
  /** The charts and programs that it has keys of. */
  readonly #programs: Set<string>;

  constructor(
    readonly instance: Instance,
    all: Catalog,
    /** It only prepares something with the image's tools, and so relies on none of the program's defaults. */
    readonly isChore = false,
  ) {
    this.overall = this.#usage(all);
    const used = [...this.overall.settings];
    // Charts share many names, such as `image.tag`, and values are for the one that has the most of them.
    const ofCharts = used.filter(({ chart }) => chart);
    const charts = groupBy(ofCharts, programOf);
    const most = Math.max(0, ...[...charts.values()].map(({ length }) => length));
    this.#programs = new Set(used.map(programOf).filter((name) => (charts.get(name)?.length ?? most) === most));
  }

  /** Those that are meant for this program. Each `path` starts at its settings, and is spelt as it spells them. */
  get keys(): Key[] {
    return this.instance.keys;
  }

  #usage(catalog: Catalog): Usage {
    return remembered(this.#usages, catalog, () => new Usage(this.keys, catalog));
  }

  /** The value that it gives to the setting of this key, under any of its names. */
  valueOf(key: string): Value | undefined {
    return [...this.overall.matches].findLast(([, match]) => match.key === key && !match.stop)?.[0].value;
  }

  /** Whether it sets this key, or one below it. */
  hasTable(key: string): boolean {
    return [...this.overall.matches.values()].some((match) => `${match.key}.`.startsWith(`${key}.`));
  }

  /** The ways in which it leaves a setting out. The config of one program leaves out nothing of another's. */
  omissions(setting: Setting, catalog: Catalog): Omission[] {
    const program = programOf(setting);
    const mayBeIts = !setting.chart && this.#programs.has('');
    const isAnothers = program !== '' && this.#programs.size > 0 && !this.#programs.has(program) && !mayBeIts;
    return isAnothers ? [] : this.#usage(catalog).omissions(setting.key);
  }
}

function programOf({ chart, program }: Setting): string {
  return scopeOf({ chart, program });
}
