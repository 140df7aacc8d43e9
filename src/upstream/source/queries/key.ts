import { withUnit } from '../../../base/compare-values.js';
import { Unreadable } from '../../../base/errors.js';
import { unitOfName } from '../../../base/units.js';
import { clip } from '../../../base/words.js';
import { entriesAt, plainData } from '../../../formats/data/entries.js';
import { BrokenData } from '../../../formats/data/format.js';
import { dataFormatOf } from '../../../formats/data/formats.js';
import type { Match, Query } from '../query.js';

/** `typed` is dotted, and may have quoted names and `[0]` for an item of a list. */
export function keyQuery(typed: string): Query {
  const key = typed
    .trim()
    .replace(/\[(\d+)\]/g, '.$1')
    .replaceAll('"', '')
    .replace(/^\.(?=\d)/, '');
  return {
    identity: ['key', key],
    only: { reads: (path) => dataFormatOf(path) !== undefined, kinds: 'Fluent, TOML, JSON or YAML' },
    async search(file, files) {
      const format = dataFormatOf(file.path);
      if (!format) return [];
      const documents = await files.documents(file, format, key).catch((error: unknown) => {
        if (!(error instanceof BrokenData)) throw error;
        throw new Unreadable('source', `${file.path} is not valid ${format.name}: ${error.message}`);
      });
      const entries = documents.flatMap(({ data, lineOf }) =>
        entriesAt(data, key).map((entry) => ({ value: plainData(entry.data), line: lineOf(entry.path) })),
      );
      return entries.map(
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
