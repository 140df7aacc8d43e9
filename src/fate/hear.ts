import { firstOfEach } from '../base/lists.js';
import { once } from '../base/once.js';
import type { Citation } from '../settings/setting.js';
import type { TreeEntry } from '../upstream/git/blobs.js';
import { packageOf } from '../upstream/git/packages.js';
import type { Span } from '../upstream/git/span.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { copiesAmong } from './copies.js';
import type { Name, Testimony } from './fate.js';
import type { Sides, VersionSettings } from './sides.js';
import { Names, nameOf } from './spellings.js';
import { by, type Testimonies } from './testimony.js';
import { fromDeclarations, settingsNamed } from './witnesses/declaration.js';
import { mayHoldNames, searchFiles, witnessOf } from './witnesses/in-files.js';
import { fromNotes } from './witnesses/notes.js';

/** The files that some witness reads: those that only the older version has as they are, only the newer, and the rest. */
export type SpanFiles = Record<'olds' | 'news' | 'shared', TreeEntry[]>;

/** What the witnesses said of a name that they were asked about. A text is a name of the kind that it looks like. */
export type Heard = (name: Name | string) => Testimonies;

/** Where a tag is that of one chart or package, only its own files count. */
export async function filesOf({ repository }: Upstream, version: Version): Promise<TreeEntry[]> {
  const [tree, part] = await Promise.all([repository.tree(version.commit), packageOf(repository, version)]);
  const isCopy = copiesAmong([...tree.keys()], version.name);
  return [...tree.values()].filter(({ path }) => (!part || part.holds(path)) && !isCopy(path) && witnessOf(path));
}

export async function filesBetween(upstream: Upstream, { from, to }: Span): Promise<SpanFiles> {
  const [olds, news] = await Promise.all([filesOf(upstream, from), filesOf(upstream, to)]);
  const oldIds = new Map(olds.map(({ id, path }) => [path, id]));
  const shared = news.filter(({ id, path }) => oldIds.get(path) === id);
  const paths = new Set(shared.map(({ path }) => path));
  const isChanged = ({ path }: TreeEntry): boolean => !paths.has(path);
  return { olds: olds.filter(isChanged), news: news.filter(isChanged), shared };
}

export function linked({ repository }: Upstream, { commit }: Version, all: Testimony[]): Testimony[] {
  return all.map((each) => ({ ...each, url: repository.fileUrl(commit, each.path, each.line) }));
}

/** The readers could not look, for the reason that the message gives. */
export function unseen({ message }: { message: string }, says: 'unread' | 'hidden'): Testimony {
  return { witness: 'declaration', says, path: '', quote: message };
}

const idOf = ({ kind, name, command }: Name): string => `${kind} ${name} ${command}`;

/** What every witness says of some names at two versions. Each file is searched once, for all of them. */
export async function hearWitnesses(
  upstream: Upstream,
  span: Span,
  sides: Sides,
  files: SpanFiles,
  asked: Name[],
  everywhere: Set<string>,
): Promise<{ heard: Heard; unread: string[] }> {
  const { project } = upstream.repository;
  const names = firstOfEach(asked, idOf);
  const notes = fromNotes(new Names(names, project), (await upstream.notes.between(span.from, span.to)).lines);
  const declared = ({ source, reference }: VersionSettings, name: Name): Testimony[] =>
    [source, reference].flatMap((catalog) => fromDeclarations(name, catalog, project));
  const all = names.map((name, index) => {
    const [olds, news] = [declared(sides.from, name), declared(sides.to, name)];
    const [was, is] = [olds, news].map((each) => by(each, 'declaration').length > 0);
    // Only a file that changed can tell news of a name that both versions declare, unless it is asked for `everywhere`.
    return { name, olds, news, was, is, isOpen: everywhere.has(name.name) || !(was && is), notes: notes[index] ?? [] };
  });
  const search = async (entries: TreeEntry[], isWanted: (each: (typeof all)[number]) => boolean) => {
    const wanted = all.filter(isWanted).map(({ name }) => name);
    const { said, unread } = await searchFiles(upstream, wanted, entries);
    const byName = new Map(wanted.map((name, index) => [name, said[index]]));
    return { of: (name: Name) => byName.get(name) ?? [], unread };
  };
  const inNew = await search(files.news, () => true);
  const hasNews = (name: Name): boolean => inNew.of(name).some(({ says }) => says !== 'offered');
  const inOld = await search(files.olds, ({ name, isOpen }) => isOpen || hasNews(name));
  const inBoth = await search(files.shared, ({ isOpen }) => isOpen);
  const total = files.news.length + files.shared.length;
  const mayHoldAny = new Set([inOld, inNew].flatMap(({ unread }) => mayHoldNames(unread, total)));
  const [notDeclaringOld, notDeclaringNew] = [notDeclaring(sides.from), notDeclaring(sides.to)];

  const [byId, unread] = [new Map<string, Testimonies>(), new Set<string>()];
  for (const { name, olds, news, was, is, notes } of all) {
    const paths = new Set([...inOld.of(name), ...inNew.of(name)].map(({ path }) => path));
    const missed = [...inOld.unread, ...inNew.unread].filter((each) => mayHoldAny.has(each) || paths.has(each.path));
    for (const { quote } of missed) unread.add(quote);

    // A line that declares another setting is that one's, and the reader of a chart has been through its templates.
    const isLost = was && !is;
    const isStray = name.kind === 'key' && !name.name.includes('.') && !was && !is;
    const isOfChart = isLost && settingsNamed(name, sides.from.source, project).some(({ chart }) => chart);
    const before = [...inOld.of(name), ...inBoth.of(name)].filter((each) => !isStray || notDeclaringOld(each));
    const after = [...inNew.of(name), ...inBoth.of(name)].filter((each) =>
      isOfChart ? each.says !== 'offered' : !(isLost || isStray) || notDeclaringNew(each),
    );

    const isHidden = isLost && sides.to.source.hides(name.name);
    const failures =
      was && !isHidden && !sides.sourceFailed ? [] : sides.failures.map((each) => unseen(each, 'unread'));
    const message = `the source at ${span.to.name} does not show whether it exists`;
    if (isHidden) failures.push(unseen({ message }, 'hidden'));
    // What the older readers could not have seen is not new.
    const wasHidden = olds.length === 0 && sides.from.source.hides(name.name);
    byId.set(idOf(name), {
      before: [...(wasHidden ? news : olds), ...linked(upstream, span.from, before)],
      after: [...news, ...linked(upstream, span.to, after), ...missed, ...failures],
      notes,
    });
  }
  const heard: Heard = (name) => byId.get(idOf(typeof name === 'string' ? nameOf(name) : name)) as Testimonies;
  return { heard, unread: [...unread] };
}

/** Gives a test of whether a line is more than the declaration of some setting. */
function notDeclaring({ source }: VersionSettings): (testimony: Testimony) => boolean {
  const placeOf = ({ line, path }: Citation): string => `${line} ${path}`;
  const lines = once(
    () => new Set(source.settings.flatMap((each) => (each.isDescribed ? [] : placeOf(each.citation)))),
  );
  return (testimony) => testimony.says !== 'offered' || !lines().has(placeOf(testimony));
}
