import { withUnit } from '../../../base/compare-values.js';
import { messageOf, Unreadable } from '../../../base/errors.js';
import { unitOfName } from '../../../base/units.js';
import { clip } from '../../../base/words.js';
import { fluent } from '../../../formats/data/fluent.js';
import type { DataFormat } from '../../../formats/data/format.js';
import { json } from '../../../formats/data/json.js';
import { toml } from '../../../formats/data/toml.js';
import { yaml } from '../../../formats/data/yaml.js';
import type { Match, Query } from '../query.js';

const FORMATS = [fluent, toml, json, yaml];

function formatOf(path: string): DataFormat | undefined {
  return FORMATS.find(({ paths }) => paths.test(path));
}

/** `typed` is dotted, and may have quoted names and `[0]` for an item of a list. */
export function keyQuery(typed: string): Query {
  const key = typed
    .trim()
    .replace(/\[(\d+)\]/g, '.$1')
    .replaceAll('"', '')
    .replace(/^\.(?=\d)/, '');
  return {
    identity: ['key', key],
    only: { reads: (path) => formatOf(path) !== undefined, kinds: 'Fluent, TOML, JSON or YAML' },
    async search({ path, text }) {
      const format = formatOf(path);
      const entries = await format?.find(text, key).catch((error: unknown) => {
        const cause = clip(messageOf(error).replace(/:?\n.*/s, ''), 120);
        throw new Unreadable('source', `${path} is not valid ${format.name}: ${cause}`);
      });
      return (entries ?? []).map(
        ({ value, line = 1 }): Match => ({
          part: 'code',
          line,
          quote: clip(`${key} = ${value}`),
          ...(value === undefined
            ? { doubt: `${key} holds further keys, and no value; name one of them` }
            : withUnit(value, unitOfName(key))),
        }),
      );
    },
  };
}
