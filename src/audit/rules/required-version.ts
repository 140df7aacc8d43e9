import { citeSentence, placeOf, type Sentence, unmarked } from '../../prose/sentences.js';
import type { Audited } from '../audited.js';
import { doubtsAmong } from '../doubts.js';
import { type Candidate, outcomeOf, type Rule } from '../finding.js';
import { RUNTIMES, type Runtime, requirementOf } from '../source/runtimes.js';

const OR_LATER = /^(?:\.[\dx]+)?\)? ?(?:\+|,? \(?(?:or|and) (?:later|newer|higher|above|greater|up))/i;
const AT_LEAST = /\b(?:at least|minim(?:um|al)|MSRV)\b|>=|≥/i;
const NEEDS = /\b(?:requir\w+|needs?|must|supports?|prerequisites?|minim(?:um|al)|MSRV|install\w*|build\w*)\b/i;
const LIST_OF_NEEDS = /\b(requirements|prerequisites|dependencies)\b|\b(needs?|requires?)( the following\b.*)?:$/i;
/** These make it the need of a part, a platform or a case, or no need at all. */
const NARROWED =
  /\b(?:if|when|only|for (?!(?:building|compiling|development)\b)|on|with|using|recommend\w*|this (?:feature|option|example)|which|that)\b/i;
/** A footnote speaks of the cell or the clause that points to it. */
const FOOTNOTE = /^(?:\*|\[\^)|(?:^|\s)[¹²³⁴-⁹†‡]/;
/** In "Install pipx (needs Python 3.7)", the need is that of what stands before the parenthesis. */
const IN_PARENTHESES = /\w \([^)]*$/;
/** In "Widget ^2.5 needs Python 3.7", the need is that of those releases, whatever this one's is. */
const NUMBERED = /([\w-]+) \(?(?:version |[v^~])?\d+\.[\dx]/g;
const OPENING_PAGE = /install|setup|build|start|requi|readme|^index|from.source/i;
const OF_PROJECT =
  /^(it|(this|the) (project|package|library|tool)) (requires|needs)|\b(you(?: will|'ll)? need|minimum|MSRV)\b/i;

export const requiredVersion: Rule = {
  kind: 'required-version',
  description: 'The docs and the manifest disagree on the version of the language that is needed.',
  compares: 'required versions',
  async find(audited) {
    const results = (await Promise.all(RUNTIMES.map((runtime) => compare(runtime, audited)))).flat();
    return outcomeOf(
      results.filter((each) => each !== undefined),
      results.length,
    );
  },
};

/** One result for each statement of the docs; undefined where it is right. */
async function compare(runtime: Runtime, audited: Audited): Promise<(Candidate | undefined)[]> {
  const manifest = await requirementOf(runtime, audited);
  if (!manifest) return [];
  const ownership = await audited.ownership();
  const pattern = new RegExp(
    `(?<![\\w-])(?:${runtime.spelled})\\b(?:[ :(]|version|toolchain|compiler|is|of|currently|at least|[>≥]=?|\\))+v?(\\d+(?:\\.\\d+)?)(?!\\d)`,
  );
  const release = (version: string): number[] => version.split('.').slice(0, runtime.parts).map(Number);
  const orderOf = (stated: string, required: string): number =>
    Math.sign(
      release(stated)
        .map((part, index) => part - (release(required)[index] ?? 0))
        .find(Boolean) ?? 0,
    );
  /** The commit that took the manifest away from the stated version, if it ever had that one. */
  const commitThatLeft = async (stated: string): Promise<string | undefined> => {
    const orderIn = (text: string): number => orderOf(stated, manifest.pattern.exec(text)?.[1] ?? '0');
    const order = orderOf(stated, manifest.version);
    const edit = await audited.history.since(
      manifest.path,
      (text) => manifest.pattern.test(text) && orderIn(text) === order,
    );
    return edit && orderIn(edit.before) === 0 ? edit.commit : undefined;
  };
  const results = audited.sentences().flatMap((sentence) => {
    const text = unmarked(sentence.text);
    const match = pattern.exec(text);
    const stated = match?.[1];
    if (!stated || release(stated).length < runtime.parts || !statesNeed(sentence, text, match)) return [];
    // A range with an upper end is an example of what a user may ask for.
    if (audited.otherTime(sentence) || /^[.\d]*, ?</.test(text.slice(match.index + match[0].length))) return [];
    const order = orderOf(stated, manifest.version);
    if (!order) return [undefined];
    if ([...text.slice(0, match.index).matchAll(NUMBERED)].some(([, name = '']) => ownership.isOwn(name))) return [];
    const before = text.slice(0, match.index + match[0].length);
    const isNarrowed =
      NARROWED.test(before) || FOOTNOTE.test(before) || (order > 0 && /\b(build|develop|contribut)/i.test(text));
    const isNamed = OF_PROJECT.test(text) || (before.match(/[\w-]+/g) ?? []).some((word) => ownership.isOwn(word));
    const isOnOpeningPage = OPENING_PAGE.test(`${sentence.page.path} ${sentence.section.heading}`);
    const isOfProject = isNamed || (isOnOpeningPage && !IN_PARENTHESES.test(text.slice(0, match.index)));
    // A part of the project may well need more than the whole.
    if (!isOfProject || (order > 0 && (isNarrowed || !isNamed))) return [];
    return {
      subject: runtime.name,
      summary: `The docs ask for ${runtime.name} ${stated}; ${manifest.path} asks for ${manifest.version}.`,
      docs: citeSentence(sentence, stated),
      against: audited.cite(manifest, manifest.version),
      doubts: doubtsAmong(isNarrowed && 'part-or-case'),
      identity: [runtime.name, stated, manifest.version],
      claim: {
        says: `It needs ${runtime.name} ${stated}.`,
        value: stated,
        docs: [{ ...placeOf(sentence), match: pattern.source }],
        against: [{ file: manifest.path, match: manifest.pattern.source }],
      },
    };
  });
  return Promise.all(
    results.map(async (each) => {
      const commit = each && (await commitThatLeft(each.claim.value));
      // No part can do with less than the whole, and a version that the manifest once had was the whole's.
      return each && { ...each, commit, doubts: commit ? [] : each.doubts };
    }),
  );
}

function statesNeed({ section, previous = '' }: Sentence, text: string, match: RegExpExecArray): boolean {
  const end = match.index + match[0].length;
  const isLowest =
    OR_LATER.test(text.slice(end)) ||
    AT_LEAST.test(text.slice(0, end).replace(/.*[,;] /, '')) ||
    /\b(requires|needs) $/i.test(text.slice(0, match.index));
  return isLowest && (NEEDS.test(text) || LIST_OF_NEEDS.test(section.heading) || LIST_OF_NEEDS.test(previous));
}
