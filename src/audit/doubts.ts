interface Doubt {
  says: string;
  /** It is so often borne out that the finding is not shown at all. */
  hides?: true;
  /**
   * What takes away a doubt about a default. `history`: the line of the source once had the value that the docs state.
   * `page`: that does, and so does a page whose other defaults match the same file.
   */
  settledBy?: 'history' | 'page';
}

/** Each reason why a finding may be false. With one it is suspected, and with two it is not shown. */
const DOUBTS = {
  'unread-source': { says: 'some of the source could not be read' },
  record: { says: 'the page records a decision, a plan or a past release' },
  'earlier-version': { says: 'the text may speak of an earlier version' },
  'still-works': { says: 'the program still takes it' },

  qualified: { says: 'the text qualifies this default' },
  'without-table': { says: 'that is the default when its whole table is left out' },
  'loose-wording': { says: 'the text may give this value for something else', settledBy: 'history', hides: true },
  'short-name': { says: 'one thing can have several names', settledBy: 'history', hides: true },
  'free-text': { says: 'text can be written in several ways', settledBy: 'history' },
  'several-settings': { says: 'several settings have this name', settledBy: 'history' },
  'several-charts': { says: 'the repository has several charts', settledBy: 'history', hides: true },
  'plain-name': { says: 'a name of one word may be that of anything', settledBy: 'history' },
  namesake: { says: 'something else in the source has this name too', settledBy: 'page' },
  'empty-default': { says: 'such a default often stands for "inherit" or "no limit"', settledBy: 'history' },
  'implied-default': { says: 'nothing writes this default, so other code may set it', settledBy: 'page' },
  'only-assigned': { says: 'the code gives the name this value, but perhaps not as its default', settledBy: 'history' },
  'other-file': { says: 'nothing shows that the page is about this file', settledBy: 'page' },
  'most-differ': {
    says: 'most defaults beside it differ, so the page may describe something else',
    settledBy: 'history',
  },

  'no-proof': { says: 'nothing shows that the text is about this program', hides: true },
  'nothing-like-it': { says: 'nothing like it exists, so a dependency may have it' },
  'list-fails': { says: 'many names of its list are not found, so a dependency may have them' },
  'kind-fails': { says: 'many names of its kind are not found, so the program may put them together' },
  'in-tests': { says: 'a test or a file of data has it' },
  'only-a-string': { says: "the code only had it as a string, which may be another program's name" },
  'linked-away': { says: 'the text links it to another site' },
  denied: { says: 'the text may say that there is no such name' },
  idea: { says: 'the text may name an idea, and no code' },
  'moved-out': { says: 'it may have moved to a dependency' },
  'written-later': { says: 'the page took up the name only after the source had lost it' },
  'unread-keys': { says: 'the table may have keys that were not read' },
  'other-value-name': { says: 'the code has this value too, and may take it as another name' },

  redirected: { says: 'the site may redirect this address, or generate the page' },
  'generated-folder': { says: 'its whole folder may be generated' },
  'made-by-site': { says: 'the site may make it in a way of its own', hides: true },
  'included-link': { says: 'the link was written for the folder of another file', hides: true },
  'links-fail': { says: 'many links like it fail, so the site may make them in a way of its own' },
  'shortened-anchor': { says: 'the site may make this anchor out of a heading that is much like it' },

  'message-in-parts': { says: 'it may be put together from parts, or come from a dependency' },
  'path-to-make': { says: 'the text may name a path that is yet to be made, or is not there' },
  'path-in-config': { says: "the repository's own configuration names it too" },
  'several-items': { says: 'the sentence names several items' },
  'tracks-more': { says: 'the item may track more than its fix did' },
  'part-or-case': { says: 'the text may speak of a part or a case', hides: true },
} satisfies Record<string, Doubt>;

export type DoubtId = keyof typeof DOUBTS;

export function doubtOf(id: DoubtId): Doubt {
  return DOUBTS[id];
}

/** Those that apply, each once. */
export function doubtsAmong(...all: (DoubtId | false | undefined)[]): DoubtId[] {
  return [...new Set(all)].filter((each) => typeof each === 'string');
}

export function isHidden({ doubts }: { doubts: DoubtId[] }): boolean {
  return doubts.length > 1 || doubts.some((id) => doubtOf(id).hides);
}

/** Mistakes come singly, but a generator or library that is not understood makes whole groups fail. */
export const MANY = 4;

/** Whether so many things of one form fail that the fault more likely lies in how they are read. */
export function doManyFail(failing: number, all: number): boolean {
  return failing >= MANY && failing > all / 4;
}

/** Whether enough of a page's defaults match one file to show that the page is about that file. */
export function doMostAgree(agreeing: number, differing: number): boolean {
  return agreeing >= 3 && agreeing >= differing * 3;
}
