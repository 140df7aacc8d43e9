import type { Difference, Fate, Name, NameFate, NameStatus, Status, Testimony } from './fate.js';
import { lossOf } from './loss.js';
import { isOrdinaryWord, lastWord } from './spellings.js';
import { accepting, by, firm, saying, spelling, type Testimonies, uses } from './testimony.js';

/** What one version does with a name. A refusal outweighs any use, and the code outweighs what describes it. */
export function weighStatus(name: Name, all: Testimony[]): NameStatus {
  const declared = by(all, 'declaration');
  // The end of a name, such as `path`, may be that of other names too.
  const isOwn = ({ dropped, isInTable, says }: Testimony): boolean =>
    !dropped ||
    isInTable ||
    (accepting(declared).length === 0 && (says !== 'deprecated' || !isOrdinaryWord(lastWord(name.name))));
  const source = [...declared, ...by(all, 'code').filter(isOwn)];
  const code = uses(all);
  // A library uses many names that it does not offer, and any program has many ordinary words.
  const needsFirm = name.kind === 'identifier' || name.kind === 'command' || isOrdinaryWord(name.name);
  const offering = [...accepting(declared), ...(needsFirm ? firm(code) : code)];
  const described = accepting(by(all, 'image', 'sample', 'docs'));
  const isSomewhereAccepted = accepting(declared).length > 0 && saying(declared, 'refused', 'ignored').length > 0;
  const outcomes: [Status, Testimony[]][] = [
    ['refused', isSomewhereAccepted ? [] : saying(source, 'refused')],
    ['ignored', isSomewhereAccepted ? [] : saying(source, 'ignored')],
    ['deprecated', offering.length > 0 ? saying([...source, ...described.filter(isOwn)], 'deprecated') : []],
    ['offered', offering],
    ['unknown', saying(all, 'unread')],
    ['refused', saying(source, 'leftover')],
    ['offered', name.kind === 'identifier' ? [] : described],
  ];
  const [status, witnesses] = outcomes.find(([, each]) => each.length > 0) ?? ['absent', []];
  return {
    status,
    ...cited(witnesses, status === 'offered' ? [] : all),
    ...(status === 'unknown' && { reason: witnesses[0]?.quote }),
  };
}

/** What became of a name, as far as its being there goes. Its default and its type are compared elsewhere. */
export function weighFate(name: Name, testimonies: Testimonies): NameFate {
  const { before, after, notes } = testimonies;
  const [was, is] = [weighStatus(name, before), weighStatus(name, after)];
  const told = (fate: Fate, witnesses: Testimony[], reason?: string): NameFate => ({
    fate,
    ...cited(witnesses, fate === 'same' || fate === 'added' ? [] : [...after, ...notes]),
    ...(reason && { reason }),
  });
  const works = ({ status }: NameStatus): boolean => status === 'offered' || status === 'deprecated';
  const unread = saying([...before, ...after], 'unread');
  const isOutright = saying(is.witnesses, 'refused', 'ignored').length > 0;

  if (isOutright && was.status !== is.status)
    return told(is.status === 'ignored' ? 'ignored' : 'removed', is.witnesses);
  if (isOutright) return told('same', is.witnesses);
  if (works(was) || was.status === 'ignored') {
    const loss = lossOf(name, testimonies);
    const unseen = [...unread, ...(loss?.isBorneOut ? [] : saying(after, 'hidden'))];
    if (loss && unseen.length > 0) return told('unknown', unseen, unseen[0]?.quote);
    if (loss) return told(loss.doubt ? 'unknown' : 'removed', loss.witnesses, loss.doubt);
    const warned = is.status === 'deprecated' ? is.witnesses : spelling(saying(notes, 'deprecated'));
    return warned.length > 0 ? told('deprecated', warned) : told('same', works(is) ? is.witnesses : was.witnesses);
  }
  if (unread.length > 0) return told('unknown', unread, unread[0]?.quote);
  if (!works(is)) return told(was.status === 'absent' ? 'foreign' : 'same', was.witnesses);
  // Docs that catch up with the program add no name to it.
  const isRead = is.witnesses.some(
    (each) => each.witness === 'declaration' || (each.form === 'string' && !each.dropped && !isOrdinaryWord(name.name)),
  );
  return told(is.status === 'deprecated' ? 'deprecated' : isRead ? 'added' : 'same', is.witnesses);
}

/** What a name's fate adds to the row that tells of it. */
export function detailsOf({ replacedBy, witnesses }: NameFate): Pick<Difference, 'replacedBy' | 'isRefused'> {
  return { replacedBy, ...(witnesses.some(({ stops }) => stops) && { isRefused: true }) };
}

function cited(witnesses: Testimony[], others: Testimony[]): Pick<NameFate, 'witnesses' | 'replacedBy'> {
  const replacedBy = [...witnesses, ...spelling(others)].find((each) => each.replacedBy)?.replacedBy;
  return { witnesses: witnesses.slice(0, 3), ...(replacedBy && { replacedBy }) };
}
