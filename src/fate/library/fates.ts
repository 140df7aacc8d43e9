import { remembered } from '../../base/once.js';
import { clip } from '../../base/words.js';
import type { Reference } from '../../code/api/text.js';
import { retirementOf } from '../../code/deprecation.js';
import { isCompound } from '../../code/names.js';
import { NameSearch } from '../../code/search.js';
import type { Span } from '../../upstream/git/span.js';
import type { Version } from '../../upstream/git/versions.js';
import type { Upstream } from '../../upstream/upstream.js';
import type { Name, NameFate, Testimony } from '../fate.js';
import { filesOf, linked } from '../hear.js';
import { Names } from '../spellings.js';
import { searchFiles } from '../witnesses/in-files.js';
import { fromNotes } from '../witnesses/notes.js';
import { Declared } from './declared.js';
import { Library } from './library.js';
import { familyOf, Modules } from './modules.js';
import { follow, type Lead, settle, testimonyOf } from './weigh.js';

const libraries = new WeakMap<Upstream, Map<string, Promise<Library>>>();

function libraryAt(upstream: Upstream, version: Version): Promise<Library> {
  const known = libraries.get(upstream) ?? new Map<string, Promise<Library>>();
  libraries.set(upstream, known);
  return remembered(known, version.commit, async () => {
    const modules = await Modules.read(upstream, version);
    return new Library(modules, new Declared(upstream, version.commit, modules));
  });
}

/** The public declarations that a version has of each name, of whatever and in whichever file. */
export async function declarationsAt(upstream: Upstream, version: Version, names: string[]): Promise<Testimony[][]> {
  const library = await libraryAt(upstream, version);
  const found = await library.declared.anywhere(names, library.familiesOf({}));
  return names.map((name) => linked(upstream, version, (found.get(name) ?? []).map(testimonyOf)));
}

const nameOf = ({ steps }: Reference): string => steps.at(-1)?.name ?? '';

/** What became of a library's public names between two versions, in their order. Throws `Unreadable`. */
export async function fatesOfReferences(upstream: Upstream, span: Span, references: Reference[]): Promise<NameFate[]> {
  if (references.length === 0) return [];
  const [from, to] = [await libraryAt(upstream, span.from), await libraryAt(upstream, span.to)];
  for (const family of from.familiesOf({})) {
    const own = references.filter(
      (each) => each.family === family && each.module && from.modules.packageOf(each.module, family),
    );
    const names = [...new Set(own.flatMap(({ steps }) => steps[0]?.name ?? []))];
    if (names.length > 0) await Promise.all([from, to].map(({ declared }) => declared.prepare(names, family)));
  }
  const asked: { reference: Reference; name: string; lead: Lead }[] = [];
  for (const reference of references) {
    asked.push({ reference, name: nameOf(reference), lead: await follow(reference, from, to) });
  }
  const unsettled = (): typeof asked => asked.filter(({ lead }) => !lead.fate);
  const lookUp = async (library: Library, side: 'was' | 'is', wanted: typeof asked): Promise<void> => {
    const families = [...new Set(wanted.flatMap(({ reference }) => from.familiesOf(reference)))];
    const found = await library.declared.anywhere([...new Set(wanted.map(({ name }) => name))], families);
    for (const { name, lead, reference } of wanted) {
      const own = side === 'was' ? await library.offered(found.get(name) ?? []) : (found.get(name) ?? []);
      // In code, a name that stands alone is no member of anything.
      const isAlone =
        reference.family &&
        reference.steps.length === 1 &&
        reference.steps[0]?.as === 'member' &&
        (!reference.module || !isCompound(name));
      lead[side] = own.filter(
        ({ file, holder }) => (!reference.family || familyOf(file.path) === reference.family) && !(isAlone && holder),
      );
    }
  };
  await lookUp(
    from,
    'was',
    unsettled().filter(({ lead }) => !lead.isReached),
  );
  for (const { lead } of unsettled()) if (!lead.isReached && lead.was.length === 0) lead.fate = 'foreign';
  await lookUp(to, 'is', unsettled());
  for (const { name, lead } of unsettled())
    if (!lead.isReached && settle(name, lead, []).fate === 'same') lead.fate = 'same';

  // The text is searched only for the few names that seem to be gone.
  const sought = [...new Set(unsettled().map(({ name }) => name))];
  const said = await saidOf(
    upstream,
    span,
    sought.map((name) => ({ name, kind: 'identifier' })),
  );
  const fates: NameFate[] = [];
  for (const { name, lead, reference } of asked) {
    const all = lead.fate ? [] : (said.get(name) ?? []);
    const own = all.filter(
      ({ path }) => to.modules.has(path) && lead.was.some(({ file }) => familyOf(file.path) === familyOf(path)),
    );
    const settled = lead.fate
      ? { fate: lead.fate, witnesses: (lead.fate === 'deprecated' ? lead.is : lead.was).slice(0, 1).map(testimonyOf) }
      : settle(name, lead, own);
    const isOnlyUndeclared = settled.fate === 'removed' && settled.witnesses[0]?.witness === 'declaration';
    const lookup =
      isOnlyUndeclared && reference.steps.at(-1)?.as === 'override' && own.find((each) => looksUp(each, name));
    const { witnesses, ...told } = lookup ? await fateOfLookedUp(upstream, span.to, name, lookup) : settled;
    const [first] = witnesses;
    const isOld = first?.witness === 'declaration' && (told.fate === 'removed' || told.fate === 'same');
    const replacedBy = [...witnesses, ...all].find((each) => each.replacedBy)?.replacedBy;
    fates.push({ ...told, replacedBy, witnesses: linked(upstream, isOld ? span.from : span.to, first ? [first] : []) });
  }
  return fates;
}

function looksUp({ says, quote }: Testimony, name: string): boolean {
  return says === 'offered' && /(?:\.get|\.pop|[gh]\w+attr)\((?:\w+, *)?["'](\w+)["']/.exec(quote)?.[1] === name;
}

/** A base class that no longer declares a name may still look it up in its subclasses, so the name is not removed. */
async function fateOfLookedUp(
  upstream: Upstream,
  { commit }: Version,
  name: string,
  lookup: Testimony,
): Promise<NameFate> {
  const file = (await upstream.repository.tree(commit)).get(lookup.path);
  const text = file ? await upstream.source.files.texts.of(file) : '';
  const lines = text.split('\n');
  for (const { row, start, end } of new NameSearch([name]).in(text)) {
    const { says, replacedBy } = retirementOf(lines[row] ?? '', start, end) ?? {};
    const place = { line: row + 1, quote: clip(lines[row]?.trim() ?? '') };
    if (says === 'deprecated') return { fate: says, witnesses: [{ ...lookup, ...place, says, replacedBy }] };
  }
  return { fate: 'unknown', witnesses: [lookup], reason: `${lookup.path} still looks it up` };
}

/** What the newer version's files, and the notes that lead up to it, say of each name. */
async function saidOf(upstream: Upstream, { from, to }: Span, names: Name[]): Promise<Map<string, Testimony[]>> {
  if (names.length === 0) return new Map();
  const { said } = await searchFiles(upstream, names, await filesOf(upstream, to));
  const notes = fromNotes(
    new Names(names, upstream.repository.project),
    (await upstream.notes.between(from, to)).lines,
  );
  return new Map(names.map(({ name }, index) => [name, [...(said[index] ?? []), ...(notes[index] ?? [])]]));
}
