/** Lines for a terminal, with a blank one between paragraphs. A paragraph with no lines is left out. */
export function joinParagraphs(paragraphs: string[][]): string {
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
