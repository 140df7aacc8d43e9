import type { Element } from 'domhandler';
import { childrenNamed, lineOf, outermost, parentOf } from './elements.js';
import { cellOf } from './inline.js';
import type { Inline, Table } from './page.js';

const MAX_COLSPAN = 20;

/** Asciidoctor lays out a note as a table, with its label in one cell and its text in the other. */
export function layoutCellsOf(table: Element): Element[] | undefined {
  const isNote = parentOf(table)?.attribs.class?.startsWith('admonitionblock');
  return isNote ? outermost(table, ({ name }) => name === 'td') : undefined;
}

/** A cell that spans rows or columns stands in each of them, so that every value is under its own header. */
export function tableOf(element: Element): Table {
  const table: Table = { kind: 'table', headers: [], rows: [] };
  const above: { cell: Inline; rowsLeft: number }[] = [];
  for (const part of childrenNamed(element, 'thead', 'tbody', 'tfoot', 'tr')) {
    for (const row of part.name === 'tr' ? [part] : childrenNamed(part, 'tr')) {
      const cells: Inline[] = [];
      const carryDown = (): void => {
        for (let span = above[cells.length]; span && span.rowsLeft-- > 0; span = above[cells.length]) {
          cells.push(span.cell);
        }
      };
      const written = childrenNamed(row, 'td', 'th');
      for (const each of written) {
        carryDown();
        const cell = cellOf(each);
        for (let left = Math.min(Number(each.attribs.colspan) || 1, MAX_COLSPAN); left > 0; left--) {
          above[cells.length] = { cell, rowsLeft: (Number(each.attribs.rowspan) || 1) - 1 };
          cells.push(cell);
        }
      }
      carryDown();
      const heads = part.name === 'thead' || (table.rows.length === 0 && written.every(({ name }) => name === 'th'));
      if (heads) table.headers = cells.map(({ text }) => text);
      else if (cells.some(({ text }) => text)) table.rows.push({ cells, line: lineOf(row) });
    }
  }
  return table;
}
