import { folded, respelt } from '../code/names.js';
import { isCode } from '../code/paths.js';
import { ownersOf } from '../settings/setting.js';
import type { Span } from '../upstream/git/span.js';
import type { Upstream } from '../upstream/upstream.js';
import { changedLines } from './changed-lines.js';
import { declaredDifferences } from './differences.js';
import type { Difference, Name, NameFate } from './fate.js';
import { filesBetween, hearWitnesses } from './hear.js';
import { movedValues } from './moved-defaults.js';
import type { Sides } from './sides.js';
import { lastWord, nameOf } from './spellings.js';
import { defaultWeigher, isHalfKnown, isInDocsAlone, needsWitnesses } from './standing-defaults.js';
import { withSuccessors } from './successors.js';
import { fromCode, fromNote, fromVariables, SettingsByWord } from './undeclared.js';
import { detailsOf, weighFate } from './weigh.js';
import { defaultsInNotes } from './witnesses/notes.js';

export interface Comparison {
  /** Every change to a setting that was found, whether or not its name was asked about. */
  differences: Difference[];
  /** Whether a name that was asked about is still there. Its default and its type are among the differences. */
  fateOf(name: Name): NameFate;
  /** Why some of the source could not be searched. */
  unread: string[];
  /** Whether the newer version has any source code. */
  hasCode: boolean;
}

/** Compares two versions: their declarations, the lines of code that changed, and what all the witnesses say. */
export async function compareVersions(
  upstream: Upstream,
  span: Span,
  sides: Sides,
  names: Name[],
): Promise<Comparison> {
  const declared = declaredDifferences(sides);
  const files = await filesBetween(upstream, span);
  const inDocs = declared.filter(isInDocsAlone).map(({ key }) => lastWord(key));
  const lines = await changedLines(upstream, files, inDocs);
  const notes = await upstream.notes.between(span.from, span.to);
  const { repository } = upstream;
  const settings = new SettingsByWord(sides, ({ path, line }) => repository.fileUrl(span.to.commit, path, line));
  const suspected = [
    ...fromVariables(lines, settings),
    ...(await movedValues(upstream, lines, files)).map((each) => fromCode(each, settings)),
    ...defaultsInNotes(notes.lines).map((each) => fromNote(each, settings)),
  ].flat();

  // A reader may lose sight of a setting that is still there. What goes for a table goes for its keys.
  const isLost = (row: Difference): boolean => row.change === 'removed' && !row.old && sides.from.source.has(row.key);
  const lost = new Set(declared.filter(isLost).map(({ key }) => key));
  const outermost = (key: string): Name => nameOf(ownersOf(key).find((owner) => lost.has(owner)) ?? key);
  const prefixed = new Map(names.flatMap((name) => behindPrefix(name, sides, repository.project)));
  const defaults = declared.filter(needsWitnesses).map(({ key }) => key);
  const others = [...defaults, ...prefixed.values(), ...suspected.flatMap((each) => each.names)];
  const asked = [...names, ...[...lost].map(outermost), ...others.map(nameOf)];
  const halfKnown = new Set(declared.filter(isHalfKnown).map(({ key }) => key));
  const { heard, unread } = await hearWitnesses(upstream, span, sides, files, asked, halfKnown);
  const fateOf = (name: Name): NameFate => {
    const [own, inCode] = [weighFate(name, heard(name)), prefixed.get(name.name)];
    const isGone = inCode && own.fate === 'unknown' && fateOf(nameOf(inCode)).fate === 'removed';
    return isGone ? { ...own, fate: 'removed', reason: undefined } : own;
  };

  const weighDefault = defaultWeigher(declared, lines, sides, heard);
  const weighed = declared.flatMap((row) => {
    if (row.change === 'removed' && lost.has(row.key)) return withFate(row, fateOf(outermost(row.key)), span);
    return row.change === 'default' ? weighDefault(row) : row;
  });
  const found = suspected.flatMap(({ weigh }) => weigh(heard) ?? []);
  const hasCode = [...files.news, ...files.shared].some(({ path }) => isCode(path));
  const differences = withSuccessors(joined(weighed, found), notes.lines, repository.project);
  return { differences, fateOf, hasCode, unread };
}

/** A program may define each name of its config file as a constant with its own name in front: `WIDGET_MODE` for `MODE`. */
function behindPrefix({ name, kind }: Name, { from }: Sides, project: string): [string, string][] {
  const prefix = `${respelt(project, '_').toUpperCase()}_`;
  const isBare = kind === 'variable' && !name.startsWith(prefix) && (from.source.find(name)?.isDescribed ?? true);
  return isBare ? [[name, prefix + name]] : [];
}

function withFate(row: Difference, told: NameFate, { to }: Span): Difference | [] {
  const { fate, reason, witnesses } = told;
  if (fate === 'removed' || fate === 'ignored' || fate === 'deprecated')
    return { ...row, change: fate, doubt: undefined, ...detailsOf(told) };
  const doubt =
    row.doubt ?? `no declaration of it was found at ${to.name}, but ${reason ?? `${witnesses[0]?.path} still has it`}`;
  if (fate === 'unknown') return { ...row, doubt };
  // It is still accepted, so only a default that was known is out of sight.
  return row.before === null || row.setting?.isDescribed ? [] : { ...row, change: 'default', doubt };
}

/** What was found in the text settles a doubt of the readers, and adds to what they are sure of. */
function joined(declared: Difference[], found: Difference[]): Difference[] {
  const sure = declared.filter(({ doubt, change }) => !doubt && change !== 'added' && change !== 'deprecated');
  const more: Difference[] = [];
  for (const row of found.toSorted((a, b) => +Boolean(a.doubt) - +Boolean(b.doubt))) {
    if (![...sure, ...more].some((other) => isSameChange(row, other))) more.push(row);
  }
  const told = new Set(more.map(({ key }) => key));
  const isSettled = ({ key, change, doubt }: Difference): boolean =>
    told.has(key) && (change === 'added' || (change === 'default' && doubt !== undefined));
  return [...declared.filter((row) => !isSettled(row)), ...more];
}

/** One change often shows in several places, as in a variable, in the key that it fills and in the notes. */
function isSameChange(row: Difference, other: Difference): boolean {
  if (row.key === other.key || row.names.some((name) => other.names.includes(name))) return true;
  const [a = '', b = ''] = [row, other].map(({ key }) => folded(key.replaceAll('.', '')));
  const isAlike = row.change === other.change && row.after === other.after && row.after !== null;
  return isAlike && (a.endsWith(b) || b.endsWith(a));
}
