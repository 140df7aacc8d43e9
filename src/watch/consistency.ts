import { type Evidence, otherPlaces, placed, readsValue } from './evidence.js';
import { type Mistake, valueAt } from './mistakes.js';
import { parseItemReference, sameRepo } from './names.js';
import type { WatchFile } from './schema.js';
import { sourceMistake } from './settings-schema.js';

/**
 * The mistakes that show only when several keys are taken together. `typed` is the file before the schema converted it.
 */
export function inconsistencies(watch: WatchFile, typed: unknown, hasDocs: boolean): Mistake[] {
  const mistakes: Mistake[] = [];
  const numbers: PropertyKey[][] = [];
  const fixes = new Map<number, number | undefined>();
  watch.track?.forEach(({ number, fixedBy }, index) => {
    numbers.push(['track', index], ['track', index, 'number'], ['track', index, 'fixedBy']);
    if (fixedBy && (fixes.get(number) ?? fixedBy) !== fixedBy) {
      mistakes.push({ path: ['track', index], message: `#${number} is tracked twice, with different fixes; keep one` });
    }
    fixes.set(number, fixedBy ?? fixes.get(number));
  });
  for (const [id, claim] of Object.entries(watch.claims ?? {})) {
    if (!/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(id)) {
      mistakes.push({ path: ['claims', id], message: 'a claim id holds only letters, digits, "-", "_" and "."' });
    }
    claim.evidence.forEach((evidence, index) => {
      const path = ['claims', id, 'evidence', index];
      numbers.push([...path, 'bug'], [...path, 'since']);
      const everywhere = [evidence, ...otherPlaces(evidence).map((place) => placed(evidence, place))];
      const message = everywhere.map((each) => evidenceMistake(each, watch, hasDocs)).find(Boolean);
      if (message) mistakes.push({ path, message });
    });
  }
  for (const path of numbers) {
    const repo = parseItemReference(String(valueAt(typed, path)))?.repo;
    if (repo && !sameRepo(repo, watch.repo)) {
      mistakes.push({ path, message: `this item is in ${repo}, but the watch is of ${watch.repo}` });
    }
  }
  const source = watch.settings?.source;
  for (const [index, entry] of [source ?? []].flat().entries()) {
    const message = entry !== 'auto' && sourceMistake(entry);
    if (message) mistakes.push({ path: ['settings', 'source', ...(Array.isArray(source) ? [index] : [])], message });
  }
  if (watch.settings?.page && !hasDocs) mistakes.push({ path: ['settings', 'page'], message: NEEDS_DOCS });
  return mistakes;
}

const NEEDS_DOCS = 'a page needs docs.from, to say where the docs are';
const WAYS_TO_READ = ['symbol', 'key', 'pattern', 'read', 'contains', 'match'];

function evidenceMistake(evidence: Evidence, watch: WatchFile, hasDocs: boolean): string | undefined {
  const ways = WAYS_TO_READ.filter((key) => key in evidence);
  if (ways.length > 1) return `${ways.join(' and ')} are two ways to read; keep one, or split the evidence`;
  if ('refutes' in evidence && evidence.refutes && readsValue(evidence)) {
    return 'refutes is not for evidence that reads a value; give the claim a value instead';
  }
  if ('page' in evidence) {
    if (!hasDocs) return NEEDS_DOCS;
    if (evidence.column && !evidence.row) return 'column needs a row';
    if (/^[a-z]+:\/\/|(^|[/\\])\.\.([/\\]|$)/i.test(evidence.page)) return 'page is a path below docs.from';
  }
  if ('run' in evidence) {
    if (!Object.hasOwn(watch.experiments ?? {}, evidence.run)) return `there is no experiment "${evidence.run}"`;
    if (ways.length === 0) return 'run needs read, contains or match';
  }
  return undefined;
}
