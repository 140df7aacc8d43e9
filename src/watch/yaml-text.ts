import type { YAMLError } from 'yaml';

/** YAML allows a lone CR to end a line, but the parser does not. Replacing it leaves every offset as it is. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

/** Where the text stops being YAML, and why. Where the parser names only an effect, this names its usual cause. */
export function syntaxMistake({ code, pos, message }: YAMLError, source: string): [offset: number, message: string] {
  const pasted = source.slice(0, pos[1]).search(/^ *\u00a0/m);
  if (pasted >= 0) return [pasted, 'this line is indented with no-break spaces, as pasted text can be; type spaces'];
  const cause =
    code === 'BLOCK_AS_IMPLICIT_KEY'
      ? 'put text that holds ": " in quotes, or line the next key up with this one'
      : message;
  return [pos[0], `this is not valid YAML: ${cause}`];
}
