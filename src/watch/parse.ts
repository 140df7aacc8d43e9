import { type Document, isNode, isScalar, isSeq, isMap as isYamlMap, LineCounter, parseDocument, visit } from 'yaml';
import { messageOf, UsageError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { withoutCredentials } from '../base/secrets.js';
import { inconsistencies } from './consistency.js';
import { isMap, type Mistake, mistakesIn } from './mistakes.js';
import { type WatchFile, watchSchema } from './schema.js';
import type { Overrides } from './watch.js';
import { syntaxMistake, typeJsonReplies, withLineFeeds } from './yaml-text.js';

const MISTAKES_SHOWN = 10;
const TOO_MANY_CLAIMS = `over the limit of ${LIMITS.claims} claims; split the watch`;
const MAY_BE_EMPTY = ['docs', 'track', 'settings', 'notify', 'guides', 'dismiss', 'experiments', 'claims'];
const EVIDENCE_KEY = /(?:^[ \t]*|[{,] ?)"?evidence"?:/gm;

/** A watch file's content, and its claim ids in the order written, which an object loses for numeric ids. */
export interface ParsedWatch {
  content: WatchFile;
  claimOrder: string[];
}

/** Parses the text of a watch. A mistake is a `UsageError` that names `file`, the line, the cause and the fix. */
export function parseWatch(saved: string, file: string, overrides: Overrides): ParsedWatch {
  const source = withLineFeeds(saved);
  // Parsing a watch that is far over the limit would take seconds, and counting its claims by one key takes none.
  if ((source.match(EVIDENCE_KEY)?.length ?? 0) > 2 * LIMITS.claims) {
    const line = source.slice(0, Math.max(0, source.search(/\bclaims"?:/))).split('\n').length;
    throw new UsageError(`${file}:${line}: claims: ${TOO_MANY_CLAIMS}`);
  }
  const lines = new LineCounter();
  const document = parseDocument(source, { schema: 'failsafe', merge: true, lineCounter: lines, prettyErrors: false });
  const at = (offset: number, message: string): string =>
    withoutCredentials(`${file}:${lines.linePos(offset).line}: ${message}`);
  const refuse = (mistakes: Mistake[]): UsageError =>
    new UsageError(
      mistakes
        .slice(0, MISTAKES_SHOWN)
        .map(({ path, message }) =>
          at(offsetOf(document, path), path.length ? `${path.join('.')}: ${message}` : message),
        )
        .join('\n'),
    );

  const [syntax] = document.errors;
  if (syntax) throw new UsageError(at(...syntaxMistake(syntax, source)));
  visit(document, {
    Scalar(_key, node) {
      if (node.type === 'PLAIN' && node.range && /^\d/.test(node.comment ?? '')) {
        throw new UsageError(at(node.range[0], `YAML reads "#${node.comment}" as a comment; put the value in quotes`));
      }
    },
  });
  typeJsonReplies(document);

  let typed: unknown;
  try {
    typed = document.toJS();
  } catch (error) {
    throw refuse([{ path: [], message: messageOf(error) }]);
  }
  if (!isMap(typed)) throw refuse([{ path: [], message: 'a watch needs at least the keys repo, release and branch' }]);
  // A key with nothing under it is what is left when its entries are commented out.
  for (const [key, value] of Object.entries(typed)) if (!value && MAY_BE_EMPTY.includes(key)) delete typed[key];
  for (const key of ['repo', 'release', 'branch'] as const) typed[key] ??= overrides[key];

  const claims = document.get('claims');
  const claimOrder = isYamlMap(claims) ? claims.items.map(({ key }) => String(key)) : [];
  if (claimOrder.length > LIMITS.claims) {
    throw refuse([{ path: ['claims'], message: TOO_MANY_CLAIMS }]);
  }
  const result = watchSchema.safeParse(typed);
  if (!result.success) throw refuse(mistakesIn(result.error.issues, typed));
  const mistakes = inconsistencies(result.data, typed, Boolean(result.data.docs ?? overrides.docs));
  if (mistakes.length > 0) throw refuse(mistakes);
  return { content: result.data, claimOrder };
}

/** Where the key at `path` is written, or the nearest of its parents that is. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isYamlMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const written = pair?.key ?? node;
    if (isNode(written) && written.range) offset = written.range[0];
  }
  return offset;
}
