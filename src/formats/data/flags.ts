import { lineFinder } from '../lines.js';
import { type DataFormat, type FlatEntry, filledLines, flatDocument } from './format.js';

/** A command line, or a flag on each line. */
export const flags: DataFormat = {
  name: 'flags',
  paths: /(^|[/\\.])(flags|args|opts)$/i,
  async parse(text) {
    const entries: FlatEntry[] = [];
    for (const [line, offset] of filledLines(text, /^#/)) {
      for (const name of flagsAmong(await shellWords(line.replace(/\\$/, '')))) entries.push([name, true, offset]);
    }
    return [flatDocument(lineFinder(text), entries)];
  },
};

export async function shellWords(command: string): Promise<string[]> {
  const { parse } = (await import('shell-quote')).default;
  // No variable is expanded, and the library throws on a `${` that it cannot read.
  return parse(command.replaceAll('$', '_')).flatMap((word) => {
    if (typeof word === 'string') return word;
    return 'pattern' in word ? word.pattern : [];
  });
}

/** The names of the flags among the words of a command, with their dashes and without their values. */
export function flagsAmong(words: string[]): string[] {
  return words.flatMap((word) => /^--?[a-z][\w.[\]-]*(?=[=\s]|$)/i.exec(word) ?? []);
}
