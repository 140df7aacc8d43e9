import { lineFinder } from '../lines.js';
import { assertShallow, brokenAt, type DataFormat, type DataPath, documentOf } from './format.js';

/** Comments and trailing commas are taken, as editors and many programs take them. */
export const json: DataFormat = {
  name: 'JSON',
  paths: /\.json[c5]?$/i,
  async parse(text) {
    const { visit, printParseErrorCode } = await import('jsonc-parser');
    const options = { allowTrailingComma: true, allowEmptyContent: true };
    const whole: unknown[] = [];
    const open: (unknown[] | Record<string, unknown>)[] = [whole];
    let name = '';
    const add = (value: unknown): void => {
      const holder = open.at(-1) ?? whole;
      if (Array.isArray(holder)) holder.push(value);
      else holder[name] = value;
    };
    const begin = (holder: (typeof open)[number], offset: number): void => {
      assertShallow(open.length, text, offset);
      add(holder);
      open.push(holder);
    };
    visit(
      text,
      {
        onObjectBegin: (offset) => begin(Object.create(null), offset),
        onArrayBegin: (offset) => begin([], offset),
        onObjectEnd: () => open.pop(),
        onArrayEnd: () => open.pop(),
        onObjectProperty(property) {
          name = property;
        },
        // A double would round a large whole number.
        onLiteralValue: (value, offset, length) =>
          add(typeof value === 'number' && Math.abs(value) >= 2 ** 53 ? text.slice(offset, offset + length) : value),
        onError(code, offset) {
          const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
          throw brokenAt(text, offset, cause.toLowerCase());
        },
      },
      options,
    );
    const offsets = (): [DataPath, number][] => {
      const found: [DataPath, number][] = [];
      visit(
        text,
        {
          onObjectProperty: (property, offset, _length, _line, _column, path) =>
            found.push([[...path(), property], offset]),
          onLiteralValue(_value, offset, _length, _line, _column, path) {
            if (typeof path().at(-1) === 'number') found.push([path(), offset]);
          },
        },
        options,
      );
      return found;
    };
    return whole.map((data) => documentOf(data, lineFinder(text), offsets));
  },
};
