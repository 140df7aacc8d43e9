import { distinctValues, shownValues, withUnit } from '../../base/compare-values.js';
import { Unreadable } from '../../base/errors.js';
import { clip } from '../../base/words.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import type { Query } from '../../upstream/source/query.js';
import type { Found } from '../../upstream/source/source.js';
import { languages } from '../../upstream/source/task.js';
import { type EvidenceOf, readsValue } from '../../watch/evidence.js';
import type { EvidenceReader, RawReading, ReadContext } from './reader.js';

export type FileEvidence = EvidenceOf<'file'>;

export const fileReader: EvidenceReader<FileEvidence> = {
  basis: 'source',
  commit: async ({ version }) => version.commit,
  label: (evidence) => [evidence.file, soughtBy(evidence)].filter(Boolean).join(': '),
  async blobs(evidence, { upstream, version }) {
    const query = await queryOf(evidence);
    const entries = await upstream.repository.files(version.commit, evidence.file);
    return query ? upstream.source.needs(version.commit, readable(entries, query), query) : [];
  },
  read,
};

/** Each kind of query is loaded when it is first asked. */
async function queryOf({ symbol, key, pattern, contains, match }: FileEvidence): Promise<Query | undefined> {
  if (symbol) return (await import('../../upstream/source/queries/symbol.js')).symbolQuery(symbol);
  if (key) return (await import('../../upstream/source/queries/key.js')).keyQuery(key);
  if (pattern) return (await import('../../upstream/source/queries/pattern.js')).patternQuery(pattern);
  const { matchQuery, phraseQuery } = await import('../../upstream/source/queries/text.js');
  if (contains) return phraseQuery(contains);
  return match ? matchQuery(match) : undefined;
}

function soughtBy({ symbol, key, pattern, contains, match }: FileEvidence): string | undefined {
  const sought = symbol?.join(' or ') ?? key ?? pattern ?? (contains ? `"${contains}"` : match && `/${match}/`);
  return sought && clip(sought.replace(/\s+/g, ' '), 100);
}

function readable(entries: TreeEntry[], query: Query): TreeEntry[] {
  return entries.filter(({ path }) => query.only?.reads(path) ?? true);
}

async function read(evidence: FileEvidence, { upstream, version }: ReadContext): Promise<RawReading> {
  const { repository, source } = upstream;
  const { commit } = version;
  const entries = await repository.files(commit, evidence.file);
  const [first] = entries;
  const query = await queryOf(evidence);
  if (!first) return { found: false, reason: `there is no file ${evidence.file}` };
  if (!query) return { found: true, quote: first.path, url: repository.fileUrl(commit, first.path) };
  const files = readable(entries, query);
  if (files.length === 0) {
    throw new Unreadable('source', `${evidence.file} is not ${query.only?.kinds}; read it with contains or match`);
  }

  const { found, failures } = await source.search(commit, files, query);
  const part = evidence.in ?? 'code';
  const { languageOf } = await languages();
  const isWhole = (path: string): boolean =>
    !languageOf(path) || (!query.only && languageOf(path)?.isSearchedWhole === true);
  const inPart = found.filter((each) => each.part === part || isWhole(each.path));
  const best = inPart.filter(({ isLastResort }) => !isLastResort);
  const wanted = best.length > 0 ? best : inPart;
  const sure = wanted.find(({ doubt }) => !doubt);
  // One match proves that a phrase is there. A value is sure only if every file was read and all matches agree.
  if (!sure || readsValue(evidence)) assertSettled(wanted, failures);
  if (sure) {
    const url = repository.fileUrl(commit, sure.path, sure.line);
    return { found: true, quote: sure.quote, url, ...(sure.value !== undefined && withUnit(sure.value, sure.unit)) };
  }
  const elsewhere = [...new Set(found.filter(({ doubt }) => !doubt).map((each) => each.part))].sort().join(' and ');
  return {
    found: false,
    reason: `${soughtBy(evidence)} is ${elsewhere ? `only in the ${elsewhere} of` : 'not in'} ${evidence.file}`,
    url: entries.length === 1 ? repository.fileUrl(commit, first.path) : undefined,
  };
}

/** The messages name no line, so that they stay the same while the code around moves. */
function assertSettled(found: Found[], [failure]: Unreadable[]): void {
  if (failure) throw failure;
  const doubted = found.find(({ doubt }) => doubt);
  if (doubted) throw new Unreadable('source', `${doubted.path}: ${doubted.doubt}`);
  const distinct = distinctValues(found.map(({ value = '', unit, path }) => ({ value, unit, path }))).slice(0, 4);
  if (distinct.length > 1) {
    const places = shownValues(distinct).map((shown, index) => `${clip(shown, 40)} in ${distinct[index]?.path}`);
    throw new Unreadable('source', `several matches disagree: ${places.join(', ')}`);
  }
}
