import type { Pattern } from '@fluent/syntax';
import { lineFinder } from '../lines.js';
import { brokenAt, type DataDocument, type DataFormat, type FlatEntry, flatDocument } from './format.js';

export const fluent: DataFormat = {
  name: 'Fluent',
  paths: /\.ftl$/i,
  entriesStandAlone: true,
  async parse(text, { sought } = {}) {
    const { FluentParser, Message, Term, TextElement, StringLiteral } = await import('@fluent/syntax');
    const written = ({ elements }: Pattern, block: string): string =>
      elements
        .map((element) => {
          if (element instanceof TextElement) return element.value;
          const { expression, span } = element;
          return expression instanceof StringLiteral ? expression.parse().value : block.slice(span?.start, span?.end);
        })
        .join('');
    const lineAt = lineFinder(text);
    // Entries stand alone in Fluent, so only those of this name are parsed, and a broken one elsewhere does no harm.
    return [...text.matchAll(/^(-?[a-zA-Z][\w-]*) *=.*(?:\n(?![a-zA-Z#-]).*)*/gm)]
      .filter((block) => sought === undefined || block[1] === sought.split('.')[0])
      .map(({ 0: block, 1: id = '', index }): DataDocument => {
        const [entry] = new FluentParser().parse(block).body;
        if (!(entry instanceof Message || entry instanceof Term)) throw brokenAt(text, index, 'the message is broken');
        return flatDocument(lineAt, [
          [id, entry.value ? written(entry.value, block) : {}, index],
          ...entry.attributes.map(
            ({ id: { name }, value, span }): FlatEntry => [
              `${id}.${name}`,
              written(value, block),
              index + (span?.start ?? 0),
            ],
          ),
        ]);
      });
  },
};
