import type { Catalog } from '../../settings/catalog.js';
import { kindOfName, type Setting } from '../../settings/setting.js';

interface NamedSetting {
  setting: Setting;
  /** The name of the setting that was typed, with `*` for each name in `entry`. */
  name: string;
  entry: string[];
}

/** The setting that a flag or a variable of the user's stands for. */
export function findOutsideFile(typed: string, catalog: Catalog): NamedSetting | undefined {
  if (kindOfName(typed) === 'key') return undefined;
  // Go takes one dash or two, and several libraries take `--no-` before any switch.
  const bare = typed.replace(/^--?/, '').replace(/\[(\d+)\]/g, '.$1');
  const spellings = typed === bare ? [typed] : [typed, `--${bare}`, `-${bare}`, `--${bare.replace(/^no-/, '')}`];
  for (const name of spellings) {
    const setting = catalog.find(name);
    if (setting) return { setting, name, entry: [] };
    const ofEntry = catalog.findInEntry(name);
    if (ofEntry) return ofEntry;
  }
  return undefined;
}
