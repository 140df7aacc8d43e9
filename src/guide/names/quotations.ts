import { isCode, isLeftOut } from '../../code/paths.js';
import type { NameFate, Testimony } from '../../fate/fate.js';
import { fixedParts } from '../../prose/quoted-messages.js';
import { FEWEST_WORDS, IDEOGRAPH, type Wording, Wordings, wordsOfMessage } from '../../prose/wordings.js';
import type { Span } from '../../upstream/git/span.js';
import type { Version } from '../../upstream/git/versions.js';
import { inBatches } from '../../upstream/source/in-batches.js';
import type { Upstream } from '../../upstream/upstream.js';

/** The words of a message that the source would hold as they are. */
export interface Quotation {
  quoted: string;
}

const MESSAGES =
  /(^|\/)(_?locales?|i18n|l10n|langs?|languages|translations?|messages|strings)[/._-].*\.(json|ya?ml|po|properties|toml)$|\.ftl$/i;

export function quotationOf(text: string): Quotation | undefined {
  const parts = IDEOGRAPH.test(text) ? [text] : fixedParts(text.slice(0, 500));
  const [quoted = ''] = parts.sort((a, b) => b.length - a.length);
  return wordsOfMessage(quoted).length > 1 ? { quoted } : undefined;
}

async function wordingsAt(
  upstream: Upstream,
  { commit }: Version,
  quotations: Quotation[],
): Promise<(Wording & Testimony)[][]> {
  const { repository } = upstream;
  const wordings = new Wordings(quotations.map(({ quoted }) => quoted));
  const files = [...(await repository.tree(commit)).values()].filter(
    ({ path }) => (isCode(path) || MESSAGES.test(path)) && !isLeftOut(path),
  );
  for await (const [{ path }, text] of inBatches(upstream, quotations.length > 0 ? files : [], 'shipped'))
    if (typeof text === 'string') wordings.search(path, text);
  const urlOf = ({ path, line }: Wording): string | undefined => repository.fileUrl(commit, path, line);
  return wordings
    .found()
    .map((all) => all.map((each) => ({ ...each, witness: 'code', says: 'offered', url: urlOf(each) })));
}

/**
 * A message that the older version has is stale where the newer one words it otherwise, and so is one that is a slip
 * for the program's. One that is merely not found may be put together from parts, so it takes more words to be sure.
 */
export async function fatesOfQuotations(
  upstream: Upstream,
  { from, to }: Span,
  quotations: Quotation[],
): Promise<NameFate[]> {
  const before = await wordingsAt(upstream, from, quotations);
  const own = quotations.filter((_, index) => (before[index]?.[0]?.edits ?? 3) < 3);
  const after =
    from.commit === to.commit
      ? own.map((each) => before[quotations.indexOf(each)])
      : await wordingsAt(upstream, to, own);
  return quotations.map((quotation, index): NameFate => {
    const [was, ...others] = before[index] ?? [];
    // A message that was there beside it is another one.
    const is = after[own.indexOf(quotation)]?.find(
      ({ words, edits }) => edits === 0 || !others.some((each) => each.words === words),
    );
    if (!was || !own.includes(quotation)) return { fate: 'foreign', witnesses: [] };
    const isRecased = is?.words.toLowerCase() === wordsOfMessage(quotation.quoted).join(' ').toLowerCase();
    if (is)
      return is.edits === 0 || isRecased
        ? { fate: 'same', witnesses: [is] }
        : { fate: 'removed', replacedBy: is.words, witnesses: [is] };
    const { length } = wordsOfMessage(quotation.quoted);
    const isWhole = length > FEWEST_WORDS && length === wordsOfMessage(was.quote).length;
    const isSure = was.edits === 0 && (isWhole || length >= 2 * FEWEST_WORDS);
    return { fate: isSure ? 'removed' : 'foreign', witnesses: [was] };
  });
}
