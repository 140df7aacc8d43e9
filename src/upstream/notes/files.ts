import { familyOf, parseTag } from '../git/tag-name.js';

/** A changelog tells of each release. A guide tells only of what the user must do. */
export type NotesKind = 'changelog' | 'guide';

export interface NotesFile {
  kind: NotesKind;
  /** Its name, or its folder's, where that holds a version: `1.2.0` of `changelog/1.2.0.md`. */
  title?: string;
  /** A page of such a name may be about something else: how to move an account, or how often releases come. */
  mayBeFeature?: boolean;
}

const TEXT = /\.(?:mdx?|markdown|rst|txt|adoc|asciidoc|rdoc|html)$/i;
const NOTES = 'change[-_ ]?logs?|changes|history|news|release[-_ ]?notes?|releases|relnotes|whats[-_]?new';
const NOTES_FILE = new RegExp(
  String.raw`^(?:\d+[-_])?(?:${NOTES})(?:[-_.](?:.*\d.*|next|old|archive|unreleased))?$`,
  'i',
);
const NOTES_FOLDER = new RegExp(String.raw`^\.?(?:${NOTES}|changeset|newsfragments|release)(?:\.d)?$`, 'i');
const GUIDE = /(?:^|[-_.\d])(?:upgrad(?:e|es|ing)|migrat(?:e|ion|ions|ing)|breaking[-_]changes?)(?:$|[-_.])/i;
const DOCS_FOLDER = /^(?:docs?|documentation|website|site|www|public|book|manual|guides?)$/i;
const NOT_OURS =
  /^(?:vendor|deps|third[-_]?party|external|node_modules|themes|tests?|testdata|fixtures|examples?|i18n)$/i;

/**
 * Tells the files that hold notes by their paths. They lie at the root, in the docs or in a folder of notes, or else in
 * the folder of a package that has one of the `names`. Other packages have versions of their own.
 */
export function notesFile(path: string, names: string[]): NotesFile | undefined {
  const folders = path.split('/');
  const file = folders.pop() ?? '';
  const name = file.replace(TEXT, '');
  const isBare = name === file;
  if (isBare && /\.[a-z]\w*$/i.test(name)) return undefined;
  const isOfNotes = (folder: string): boolean => NOTES_FOLDER.test(folder) && (folder !== 'release' || /\d/.test(name));
  const inNotesFolder = folders.some(isOfNotes);
  const isGuide = [name, ...folders.slice(-1)].some((part) => GUIDE.test(part));
  if (!NOTES_FILE.test(name) && !inNotesFolder && !isGuide) return undefined;
  // A script has no extension either.
  if (isBare && folders.length > 0 && !inNotesFolder && !/^[A-Z\d]/.test(name)) return undefined;
  if (folders.some((folder) => NOT_OURS.test(folder)) || /^(?:readme|template)$/i.test(name)) return undefined;

  const inside = folders.slice(folders.findLastIndex((folder) => names.includes(familyOf(folder))) + 1);
  const isPlaced = [folders[0], inside[0]].some(
    (top) => top === undefined || DOCS_FOLDER.test(top) || NOTES_FOLDER.test(top) || GUIDE.test(top),
  );
  if (!isPlaced) return undefined;
  // A number in front of the version only keeps the files in order.
  const title = [name.replace(/^\d+[-_](?=v?\d+\.\d)/, ''), folders.at(-1) ?? ''].find(
    (part) => /\d[._]\d|\bv\d|\d{4}-\d\d-\d\d/i.test(part) && parseTag(part),
  );
  const kind = isGuide && !NOTES_FILE.test(name) ? 'guide' : 'changelog';
  const isVague = kind === 'guide' ? !/upgrad|breaking/i.test(path) : /^(releases|history)\.mdx?$/i.test(file);
  return { kind, title, mayBeFeature: isVague && !inNotesFolder && folders.length > 0 };
}
