import type { YAMLError } from 'yaml';
import { type Document, isCollection, isPair, visit } from 'yaml';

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

const LITERAL = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?)$/i;

/** A watch keeps every scalar as text, but the JSON that a scripted reply sends needs its numbers, booleans and nulls. */
export function typeJsonReplies(document: Document): void {
  const experiments = document.get('experiments');
  if (!isCollection(experiments)) return;
  visit(experiments, {
    Scalar(place, node, ancestors) {
      if (place === 'key' || node.type !== 'PLAIN' || node.tag) return;
      const keys = ancestors.filter(isPair).map(({ key }) => String(key));
      const [, list, kind, field] = keys.filter((key) => key !== '<<');
      if (list !== 'replies' || !(kind === 'json' || (kind === 'events' && field !== undefined))) return;
      const typed = String(node.value);
      if (typed === '' || typed === '~') node.value = null;
      else if (LITERAL.test(typed)) node.value = JSON.parse(typed.toLowerCase());
    },
  });
}
