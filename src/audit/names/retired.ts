import { groupBy } from '../../base/lists.js';
import { retirementIn } from '../../code/deprecation.js';
import { isCompound } from '../../code/names.js';
import { NameSearch } from '../../code/search.js';
import type { NameStatus, Testimony } from '../../fate/fate.js';
import { nameOf } from '../../fate/spellings.js';
import { weighStatus } from '../../fate/weigh.js';
import { fromDeclarations } from '../../fate/witnesses/declaration.js';
import { searchFiles, witnessOf } from '../../fate/witnesses/in-files.js';
import { speaksOfRetired } from '../../prose/hedges.js';
import type { Mention } from '../../prose/mentions.js';
import { kindOfName } from '../../settings/setting.js';
import { doubtsAmong } from '../doubts.js';
import { type Candidate, candidateAt, mendIn } from '../finding.js';
import { placeKey } from './keys.js';
import type { Lookup } from './unknown.js';

const VERBS: Partial<Record<NameStatus['status'], string>> = {
  refused: 'refuses',
  ignored: 'ignores',
  deprecated: 'calls deprecated',
};

/** Asks the fate of the settings that the code has: it may have one only to refuse, ignore or deprecate it. */
export async function retiredAmong(mentions: Mention[], lookup: Lookup): Promise<Map<Mention, Candidate>> {
  const { audited, code } = lookup;
  const { upstream } = audited;
  const byName = groupBy(mentions, (mention) => fullName(mention, lookup) ?? '');
  byName.delete('');
  // Only a line that spells out a name of several words can retire it.
  const search = new NameSearch([...byName.keys()].filter(isCompound));
  const written = new Set<string>();
  const entries = code.files.flatMap(({ id, path, text }) => {
    const hits = witnessOf(path) ? search.in(text) : [];
    for (const { name } of hits) written.add(name);
    return hits.length > 0 ? { id, path } : [];
  });
  const { said } = await searchFiles(upstream, [...written].map(nameOf), entries);
  const saidOf = new Map([...written].map((name, index) => [name, said[index]]));
  const found = new Map<Mention, Candidate>();
  for (const name of [...byName.keys()].map(nameOf)) {
    const declared = fromDeclarations(name, audited.catalog(), upstream.repository.project);
    const inCode = (saidOf.get(name.name) ?? []).filter(({ dropped }) => !dropped);
    const status = weighStatus(name, [...declared, ...inCode.filter((each) => isOutright(each, name.name))]);
    if (!VERBS[status.status]) continue;
    // Where several programs or subcommands declare the name, each of them must have given it up.
    if (declared.length > 1 && declared.some(({ says }) => says === 'offered')) continue;
    const isStillRead = [...declared, ...inCode].some(
      ({ witness, says, form = 'string', path }) =>
        says === 'offered' &&
        (witness === 'declaration' || (witness === 'code' && form === 'string' && path !== status.witnesses[0]?.path)),
    );
    for (const onPage of groupBy(byName.get(name.name) ?? [], ({ sentence }) => sentence.page.path).values()) {
      if (onPage.some(({ sentence }) => speaksOfRetired(sentence) || retirementIn(sentence.paragraph))) continue;
      for (const mention of onPage.filter(({ form }) => form === 'shown' || status.status !== 'deprecated'))
        found.set(mention, findingOf(mention, status, isStillRead, lookup));
    }
  }
  return found;
}

/** With one version alone, a line that only seems to retire a name cannot be told by its being new. */
function isOutright({ says, quote, stops, replacedBy }: Testimony, name: string): boolean {
  if (says === 'offered') return true;
  return (
    says !== 'leftover' &&
    !quote.includes(`${name}.`) &&
    (/deprecat|renamed|removed_|no longer/i.test(quote) ||
      Boolean(stops && replacedBy) ||
      /^\W*[\w.-]+\W*$/.test(quote))
  );
}

/** The name in full, if the docs give it as one of this program's settings. */
function fullName(mention: Mention, lookup: Lookup): string | undefined {
  const { audited, ownership } = lookup;
  const { name, program } = mention;
  const kind = kindOfName(name);
  if (kind === 'variable') return ownership.hasOwnPrefix(name) || audited.catalog().has(name) ? name : undefined;
  if (kind === 'flag') return (program ? ownership.isOwn(program) : isCompound(name)) ? name : undefined;
  const [walk, other] = placeKey(mention, lookup)?.walks ?? [];
  return walk?.isNamed && walk.stuckAt === undefined && !other ? walk.node.key : undefined;
}

function findingOf(
  { name, sentence, form }: Mention,
  told: NameStatus,
  isStillRead: boolean,
  { audited }: Lookup,
): Candidate {
  const { status, replacedBy, witnesses } = told;
  const [first] = witnesses as [Testimony];
  const { quote, stops, witness } = first;
  const isSure =
    status !== 'deprecated' &&
    (witness === 'declaration' || (status === 'refused' && (!isStillRead || Boolean(stops && replacedBy))));
  const isRenamed = replacedBy && /^[\w-]+$/.test(name + replacedBy) && kindOfName(replacedBy) === kindOfName(name);
  return candidateAt(sentence, {
    subject: name,
    summary: `The docs ${form === 'shown' ? 'show' : 'name'} ${name}, which the source ${VERBS[status]}.${replacedBy ? ` It has ${replacedBy}.` : ''}`,
    against: audited.cite(first),
    doubts: doubtsAmong(!isSure && 'still-works'),
    mend: isRenamed && /\brenamed\b|\bis now\b/i.test(quote) ? mendIn(sentence, name, replacedBy) : undefined,
    identity: [name, status],
    says: `The program takes ${name}.`,
  });
}
