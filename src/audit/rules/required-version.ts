import { lineFinder, quoteAt } from '../../formats/lines.js';
import { citeSentence, placeOf, type Sentence, unmarked } from '../../prose/sentences.js';
import type { Audited } from '../audited.js';
import type { Candidate } from '../finding.js';
import { Programs } from '../names/programs.js';
import { outcomeOf, type Rule } from '../rule.js';

interface Runtime {
  name: string;
  spelled: string;
  /** How many parts of a version tell its releases apart. */
  parts: number;
  /** For each manifest, the expression whose group is the lowest version that it allows. */
  manifests: Record<string, RegExp>;
}

const RUNTIMES: Runtime[] = [
  { name: 'Go', spelled: 'Go(?:lang)?|golang|go(?= v?1\\.)', parts: 2, manifests: { 'go.mod': /^go (\d+\.\d+)/m } },
  {
    name: 'Rust',
    spelled: '[Rr]ustc?|MSRV',
    parts: 2,
    manifests: { 'Cargo.toml': /^rust-version *= *["'](\d+\.\d+)/m },
  },
  {
    name: 'Python',
    spelled: 'C?[Pp]ython',
    parts: 2,
    manifests: {
      'pyproject.toml': /^(?:requires-)?python *= *["'](?:[^"']*, *)?(?:>=|\^|~=?) *(\d+\.\d+)/m,
      'setup.cfg': /^python_requires *= *>= *(\d+\.\d+)/m,
      'setup.py': /\bpython_requires *= *["']>= *(\d+\.\d+)/,
    },
  },
  {
    name: 'Node.js',
    spelled: '[Nn]ode(?:\\.?[Jj][Ss])?',
    parts: 1,
    manifests: { 'package.json': /"engines": *\{[^}]*"node": *"(?:>=|\^|~)? *v?(\d+(?:\.\d+)?)/ },
  },
  {
    name: 'PHP',
    spelled: 'PHP',
    parts: 2,
    manifests: { 'composer.json': /"require": *\{[^}]*"php": *"(?:>=|\^|~) *(\d+\.\d+)/ },
  },
];

const OR_LATER = /^(?:\.[\dx]+)?\)? ?(?:\+|,? \(?(?:or|and) (?:later|newer|higher|above|greater|up))/i;
const AT_LEAST = /\b(?:at least|minim(?:um|al)|MSRV)\b|>=|≥/i;
const NEEDS = /\b(?:requir\w+|needs?|must|supports?|prerequisites?|minim(?:um|al)|MSRV|install\w*|build\w*)\b/i;
/** These make it the need of a part, a platform or a case, or no need at all. */
const NARROWED =
  /\b(?:if|when|only|for (?!(?:building|compiling|development)\b)|on|with|using|recommend\w*|this (?:feature|option|example)|which|that)\b/i;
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
  const manifest = await manifestOf(runtime, audited);
  if (!manifest) return [];
  const programs = await audited.shared(Programs.of);
  const pattern = new RegExp(
    `\\b(?:${runtime.spelled})\\b(?:[ :(]|version|toolchain|compiler|is|of|currently|at least|[>≥]=?|\\))+v?(\\d+(?:\\.\\d+)?)(?!\\d)`,
  );
  const release = (version: string): number[] => version.split('.').slice(0, runtime.parts).map(Number);
  return audited.sentences().flatMap((sentence) => {
    const text = unmarked(sentence.text);
    const match = pattern.exec(text);
    const stated = match?.[1];
    if (!stated || release(stated).length < runtime.parts || !statesNeed(sentence, text, match)) return [];
    if (audited.otherTime(sentence)) return [];
    const order = release(stated)
      .map((part, index) => part - (release(manifest.version)[index] ?? 0))
      .find(Boolean);
    if (!order) return [undefined];
    const before = text.slice(0, match.index + match[0].length);
    const isNarrowed = NARROWED.test(before) || (order > 0 && /\b(build|develop|contribut)/i.test(text));
    const isOfProject =
      OPENING_PAGE.test(`${sentence.page.path} ${sentence.section.heading}`) ||
      OF_PROJECT.test(text) ||
      (before.match(/[\w-]+/g) ?? []).some((word) => programs.isOwn(word));
    // A part of the project may well need more than the whole.
    if (!isOfProject || (isNarrowed && order > 0)) return [];
    const doubt = isNarrowed ? 'the text may speak of a part or a case' : undefined;
    return {
      subject: runtime.name,
      summary: `The docs ask for ${runtime.name} ${stated}; ${manifest.side.where} asks for ${manifest.version}.`,
      docs: citeSentence(sentence, stated),
      against: { ...manifest.side, value: manifest.version },
      commit: manifest.commit,
      doubt,
      identity: [runtime.name, stated, manifest.version],
      claim: {
        says: `It needs ${runtime.name} ${stated}.`,
        value: stated,
        docs: [{ ...placeOf(sentence), match: pattern.source }],
        against: [{ file: manifest.side.where, match: manifest.pattern.source }],
      },
    };
  });
}

function statesNeed({ section, previous = '' }: Sentence, text: string, match: RegExpExecArray): boolean {
  const end = match.index + match[0].length;
  const isLowest =
    OR_LATER.test(text.slice(end)) ||
    AT_LEAST.test(text.slice(0, end)) ||
    /\b(requires|needs) $/i.test(text.slice(0, match.index));
  return isLowest && NEEDS.test(`${section.heading} ${previous} ${text}`);
}

async function manifestOf({ manifests }: Runtime, audited: Audited) {
  const { upstream, version, history } = audited;
  const tree = await upstream.repository.tree(version.commit);
  for (const [path, pattern] of Object.entries(manifests)) {
    const entry = tree.get(path);
    const text = entry ? (await upstream.source.files.open(entry)).text : '';
    const match = pattern.exec(text);
    if (!match?.[1]) continue;
    const end = match.index + match[0].length;
    const side = audited.cite(path, lineFinder(text)(end), quoteAt(text, [end - 1, end]));
    const commit = (await history.arrival(path, match[0].split('\n').at(-1) ?? ''))?.commit;
    return { version: match[1], side, pattern, commit };
  }
  return undefined;
}
