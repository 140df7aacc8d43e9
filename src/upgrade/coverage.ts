import type { Page } from '../formats/markup/page.js';
import type { Coverage, UpgradeResult } from './result.js';

/** Where a default is known for at most one setting in this many, most changes of a default would go unseen. */
const FEW_DEFAULTS = 10;

/** A page of fewer words says nothing, and one of fewer than ten times as many may only point elsewhere. */
const FEW_WORDS = 10;

export const NOTHING_NAMED =
  'Nothing was compared: the watch names no docs, settings, claims or tracked items. Add "docs: auto" and "settings: auto" to it.';

/** Whether a page stands in for docs that are elsewhere, or not yet written. */
export function isStub({ sections }: Page): boolean {
  const blocks = sections.flatMap((section) => section.blocks);
  const prose = blocks.filter((block) => block.kind === 'text');
  const words = prose.flatMap(({ text }) => text.split(' ')).length;
  const pointsElsewhere = prose.some(({ text, links }) => links ?? /:\/\/|\bmoved\b/.test(text));
  const isOnePassage = prose.length === blocks.length && sections.filter(({ level }) => level > 0).length <= 1;
  return isOnePassage && words < FEW_WORDS * (pointsElsewhere ? 10 : 1);
}

/** Why a review with no config saw too little to be relied on, if it did. */
export function tooLittleSeen(result: UpgradeResult, hasStubOnly: boolean): string | undefined {
  const { compared, coverage, settings: changes, problems } = result;
  const { settings } = coverage;
  const hasOthers = compared.some((part) => (part === 'pages' ? !hasStubOnly : part === 'claims' || part === 'fixes'));
  if (hasOthers) return undefined;
  if (settings === 0) {
    // What could not be read has a problem of its own.
    if (problems.length + changes.length > 0) return undefined;
    const docs = hasStubOnly ? 'the docs are one stub' : 'no docs were found';
    return `Nothing was compared: ${docs}, and no settings. Give your config with --config, name the docs with --docs, or use a watch.`;
  }
  // In a small project, a change that was found shows that its few settings were read well enough.
  const hasFinding =
    settings < FEW_DEFAULTS && changes.some(({ change }) => change === 'default' || change === 'removed');
  return hasFinding ? undefined : tooFewDefaults(coverage);
}

export function tooFewDefaults({ settings, withDefault }: Coverage): string | undefined {
  if (settings === 0 || withDefault * FEW_DEFAULTS > settings) return undefined;
  return `Too few defaults are known to tell whether they changed: ${withDefault} of ${settings}. Name more of the source under settings.source in a watch.`;
}
