import { type Document, isCollection, isPair, visit } from 'yaml';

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
