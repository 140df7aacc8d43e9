import { orUnreadable, Unreadable } from '../../base/errors.js';
import { notRead, sourceCatalog } from '../../settings/read-settings.js';
import type { Setting } from '../../settings/setting.js';
import { liesIn, type Unread } from '../../settings/unread.js';
import { filesContaining } from '../../upstream/git/grep.js';
import type { ReadContext } from './reader.js';

/** Throws `Unreadable` if a setting that no reader found may be in something that could not be read. */
export async function assertNotUnread(key: string, unread: Unread[], context: ReadContext): Promise<void> {
  const { upstream, version } = context;
  // A library may change the case of a name and put a prefix before it, so only its last word is sure to be written.
  const word = (key.match(/[A-Z]?[a-z\d]+|[A-Z\d]+/g)?.at(-1) ?? key).toLowerCase();
  const spellings = [word, word.toUpperCase(), word.replace(/^./, (first) => first.toUpperCase())];
  const elsewhere = await declaredElsewhere(key, context);
  const likely = unread.filter((file) => file.isLikely || elsewhere.some((setting) => liesIn(setting, file)));
  const { found } = await filesContaining(
    upstream.repository,
    spellings,
    likely.filter(({ isText }) => isText),
  );
  const hiding = likely.find((file) => !file.isText || found.includes(file));
  if (hiding) throw notRead(hiding, version.name);

  const tree = await upstream.repository.tree(version.commit);
  for (const entry of new Set(elsewhere.flatMap(({ citation }) => tree.get(citation.path) ?? []))) {
    const file = await upstream.source.files.open(entry);
    const isNamed = spellings.some((each) => file.text.includes(each));
    if (
      isNamed &&
      file.language &&
      !file.language.prepared &&
      (await upstream.source.files.errors(file, file.language)).length > 0
    ) {
      throw new Unreadable('source', `${entry.path} may still declare ${key}, but has syntax that cannot be read`);
    }
  }
}

/** Its declarations at the pin and on the branch, which tell where to expect it. */
async function declaredElsewhere(key: string, { upstream, version }: ReadContext): Promise<Setting[]> {
  const { release, branch } = upstream.subject;
  const { tags, branches } = await upstream.repository.refs();
  const settings: Setting[] = [];
  for (const name of [release, branch]) {
    const commit = name && (tags.get(name) ?? branches.get(name));
    if (!name || !commit || commit === version.commit) continue;
    const read = await orUnreadable(sourceCatalog(upstream, { name, roles: [], commit }));
    if (!(read instanceof Unreadable)) settings.push(...read.catalog.findAll(key));
  }
  return settings;
}
