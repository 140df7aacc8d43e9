import type { Pattern } from '@fluent/syntax';
import { plainValue } from '../../base/value.js';
import { lineFinder } from '../lines.js';
import type { DataEntry, DataFormat } from './format.js';

export const fluent: DataFormat = {
  name: 'Fluent',
  paths: /\.ftl$/i,
  async find(text, key) {
    const [id = '', attribute] = key.split('.');
    const { FluentParser, Message, Term, TextElement, StringLiteral } = await import('@fluent/syntax');
    const lineOf = lineFinder(text);
    const written = ({ elements }: Pattern): string =>
      elements
        .map((element) => {
          if (element instanceof TextElement) return element.value;
          const { expression, span } = element;
          return expression instanceof StringLiteral ? expression.parse().value : text.slice(span?.start, span?.end);
        })
        .join('');
    // Entries stand alone in Fluent, so only those of this name are parsed, and a broken one elsewhere does no harm.
    return [...text.matchAll(/^(-?[a-zA-Z][\w-]*) *=.*(?:\n(?![a-zA-Z#-]).*)*/gm)]
      .filter((block) => block[1] === id)
      .flatMap(({ 0: block, index }): DataEntry[] => {
        const [entry] = new FluentParser().parse(' '.repeat(index).replace(/ $/, '\n') + block).body;
        if (!(entry instanceof Message || entry instanceof Term)) throw new Error(`the message ${id} is broken`);
        const holder = attribute ? entry.attributes.find((each) => each.id.name === attribute) : entry;
        if (!holder) return [];
        const value = holder.value ? plainValue(written(holder.value)) : undefined;
        return [{ path: key.split('.'), value, line: lineOf(holder.span?.start ?? index) }];
      });
  },
};
