import { orUnreadable, Unreadable } from '../base/errors.js';
import { languageOf } from '../formats/code/languages.js';
import type { TreeEntry } from '../upstream/git/blobs.js';
import type { Upstream } from '../upstream/upstream.js';

/** Files without a parser in which a program's messages can stand. */
const OTHER_CODE = /\.(ftl|c|cc|cpp|h|hpp|cs|java|kt|swift|rb|php|lua|sh|bash|zsh|ps1|bat|nix|vue|svelte|properties)$/;
const FILES_AT_ONCE = 200;

export interface CodeLine {
  path: string;
  line: number;
  text: string;
}

/** The text of a version's code, for searches that are too many to parse files for. */
export class CodeText {
  private constructor(
    private readonly files: { entry: TreeEntry; text: string; joins: number[] }[],
    /** With any of these, what is not found may still be there. */
    readonly failures: Unreadable[],
  ) {}

  static async read({ repository, source }: Upstream, commit: string): Promise<CodeText> {
    const entries = [...(await repository.tree(commit)).values()].filter(
      ({ path }) => (languageOf(path) || OTHER_CODE.test(path)) && !/\.min\.js$|(^|\/)node_modules\//.test(path),
    );
    await repository.blobs.prefetch(entries.map(({ id }) => id));
    const code = new CodeText([], []);
    for (let start = 0; start < entries.length; start += FILES_AT_ONCE) {
      const batch = entries.slice(start, start + FILES_AT_ONCE);
      for (const file of await Promise.all(batch.map((entry) => orUnreadable(source.files.open(entry))))) {
        if (file instanceof Unreadable) code.failures.push(file);
        else code.files.push({ entry: { path: file.path, id: file.id }, ...withStringsJoined(file.text) });
      }
    }
    return code;
  }

  filesWith(literal: string): TreeEntry[] {
    return this.files.filter(({ text }) => text.includes(literal)).map(({ entry }) => entry);
  }

  /** The lines that hold `literal`, other than lines of comment. */
  *linesWith(literal: string): Generator<CodeLine> {
    for (const { entry, text, joins } of this.files) {
      for (let at = text.indexOf(literal); at >= 0; at = text.indexOf(literal, at + literal.length)) {
        const start = text.lastIndexOf('\n', at) + 1;
        const end = text.indexOf('\n', at);
        const line = text.slice(start, end < 0 ? undefined : end).trim();
        if (/^(\/\/|\/\*|\* |# )/.test(line)) continue;
        yield {
          path: entry.path,
          text: line,
          get line(): number {
            return text.slice(0, start).split('\n').length + joins.filter((join) => join < start).length;
          },
        };
      }
    }
  }
}

/** Joins lines that end in a backslash, and notes where, so that line numbers stay right. */
function withStringsJoined(written: string): { text: string; joins: number[] } {
  const joins: number[] = [];
  let removed = 0;
  const text = written.replace(/\\\n[ \t]*/g, (found: string, offset: number) => {
    joins.push(offset - removed);
    removed += found.length;
    return '';
  });
  return { text, joins };
}
