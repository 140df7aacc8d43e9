import { Catalog } from '../../settings/catalog.js';
import { type Setting, scopeOf } from '../../settings/setting.js';
import { fitConfig } from './fit-config.js';
import type { ConfigDocument, ConfigPart } from './part.js';
import { type Omission, Usage } from './usage.js';

/** The user's files, set against the settings of both versions. */
export class UserConfig {
  readonly parts: ConfigPart[];
  /** How the config uses all the settings that either version has. */
  readonly overall: Usage;
  readonly #usages = new Map<Catalog, Usage>();
  /** The charts and programs that it has keys of. */
  readonly #programs: Set<string>;

  /** `names` are those of the project. */
  constructor(documents: ConfigDocument[], settings: Setting[], names: string[]) {
    const all = new Catalog(settings, 'reference');
    const parts = new Set(settings.flatMap(({ chart, program }) => chart ?? program ?? []));
    this.parts = fitConfig(documents, all, [...names, ...parts]);
    this.overall = new Usage(this.parts, all);
    this.#programs = new Set([...this.overall.settings].map(programOf));
  }

  /** Whether it has a key under this very name. */
  sets(name: string, catalog: Catalog): boolean {
    return this.#usage(catalog).sets(name);
  }

  /** The ways in which it leaves a setting out. The config of one program leaves out nothing of another's. */
  omissions(setting: Setting, catalog: Catalog): Omission[] {
    const program = programOf(setting);
    const mayBeIts = !setting.chart && this.#programs.has('');
    const isAnothers = program !== '' && this.#programs.size > 0 && !this.#programs.has(program) && !mayBeIts;
    return isAnothers ? [] : this.#usage(catalog).omissions(setting.key);
  }

  #usage(catalog: Catalog): Usage {
    const usage = this.#usages.get(catalog) ?? new Usage(this.parts, catalog);
    this.#usages.set(catalog, usage);
    return usage;
  }
}

function programOf({ chart, program }: Setting): string {
  return scopeOf({ chart, program });
}
