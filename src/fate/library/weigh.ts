import type { Family, Reference, Step } from '../../code/api/text.js';
import { successorIn } from '../../code/deprecation.js';
import type { NameFate, Testimony } from '../fate.js';
import { isOrdinaryWord } from '../spellings.js';
import type { Found } from './declared.js';
import { isFound, isModule, type Library, type Target } from './library.js';
import { familyOf, type Module } from './modules.js';

/** What the declarations of two versions say of a reference. */
export interface Lead {
  /** Set where they settle it. */
  fate?: NameFate['fate'];
  /** Its declarations at the older version, and those at the newer one that are deprecated or have its name. */
  was: Found[];
  is: Found[];
  /** The older version's code reaches it, so it is surely this project's. */
  isReached?: boolean;
  /** What it belonged to is gone too. */
  isOrphan?: boolean;
  /** Where it could still be taken without being declared. With none, it may be anywhere. */
  within?: Set<string>;
}

/** Follows a reference through both versions. One that is left unsettled is then looked for by its name alone. */
export async function follow(reference: Reference, from: Library, to: Library): Promise<Lead> {
  const { family, module, steps } = reference;
  const step = steps.at(-1) as Step;
  const before = await from.find(reference);
  const isFree = module === undefined && steps.length === 1;
  // An author's own `client` or `run` is no use of a library's, unless the code goes on as only the library's could.
  if (before.length === 0 || (isFree && !before.some(isModule) && /^[a-z]+$/.test(step.name))) {
    const isOthers = family && module !== undefined && !from.modules.packageOf(module, family);
    const isImported = module !== undefined && steps.length === 1 && step.as === 'member';
    const isUnsure = isOthers || step.as === 'override' || (isOrdinaryWord(step.name) && !isImported);
    return { fate: isUnsure ? 'foreign' : undefined, was: [], is: [] };
  }
  const lead: Lead = { was: before.filter(isFound), is: [], isReached: true };
  const after = await to.find(reference);
  if (after.length > 0) {
    const marked = await markedAmong(after, to);
    return { ...lead, fate: marked.length > 0 ? 'deprecated' : 'same', is: marked };
  }
  if (isFree) return lead;
  const parent = { ...reference, steps: steps.slice(0, -1) };
  const [old, now] = [
    await from.offering(await from.find(parent), step),
    await to.offering(await to.find(parent), step),
  ];
  if (now.length === 0)
    return { ...lead, isOrphan: true, fate: isOrdinaryWord(step.name) && !module ? 'foreign' : undefined };

  const forwarding = await markedAmong(now.filter(isModule), to);
  if (forwarding.length > 0) return { ...lead, fate: 'deprecated', is: forwarding };

  const hasNewBase = now.some((each) => typeof each === 'string' && !old.includes(each));
  const isSeen = now.some((each) => isModule(each) || (isFound(each) && hasParts(each)));
  if (hasNewBase || !isSeen || (await isStillHeld(lead.was, step, to))) return lead;
  // A Go package has no way to offer a name that it does not declare.
  const open = now.filter(
    (each) => (isModule(each) && each.family !== 'go') || (isFound(each) && each.declaration.isOpen),
  );
  // A function may pass the arguments that it does not name on to any other.
  if (step.as === 'option' && open.some((each) => isFound(each) && each.declaration.isFunction)) return lead;
  const paths = open.flatMap((each) => (isModule(each) ? each.files : isFound(each) ? [each.file] : []));
  return { ...lead, within: new Set(paths.map(({ path }) => path)) };
}

function hasParts({ declaration: { members, parameters } }: Found): boolean {
  return members.length + parameters.length > 0;
}

/** Whether the type that had a member still has it. It is then only the way there that could not be followed. */
async function isStillHeld(was: Found[], { name }: Step, to: Library): Promise<boolean> {
  for (const { holder } of was) {
    if (!holder || holder.holder || holder.declaration.isFunction) continue;
    const namesakes = await to.declared.named(holder.declaration.name, familyOf(holder.file.path) as Family);
    if (namesakes.some(({ declaration }) => declaration.members.some((each) => each.name === name))) return true;
  }
  return false;
}

/** The marks of the targets, if each has one: its own, or that of what it is another name for. */
async function markedAmong(targets: Target[], library: Library, seen = new Set<unknown>()): Promise<Found[]> {
  const marked: Found[] = [];
  // In Python the last of a function's overloads is the one that runs.
  const isOverload = (each: Target, index: number): boolean =>
    isFound(each) &&
    each.file.path.endsWith('.py') &&
    targets
      .slice(index + 1)
      .some((other) => isFound(other) && other.file === each.file && other.holder === each.holder);
  for (const each of targets.filter((target, index) => !isOverload(target, index))) {
    const forwarder = isModule(each) && (await forwarderOf(each, library));
    if (forwarder) {
      marked.push(forwarder);
      continue;
    }
    if (!isFound(each)) return [];
    const { declaration } = each;
    if (seen.has(declaration) || declaration.isExtension) continue;
    seen.add(declaration);
    const isAlias = !each.holder && !declaration.isFunction && !hasParts(each);
    const own = declaration.mark ? [each] : isAlias ? await markedAmong(await library.next(each), library, seen) : [];
    if (own.length === 0) return [];
    marked.push(...own);
  }
  return marked;
}

/** A Python module that has moved leaves only a `__getattr__` behind, which hands on each name with a warning. */
async function forwarderOf({ family, files }: Module, { declared }: Library): Promise<Found | undefined> {
  const file = family === 'python' && files.find(({ path }) => path.endsWith('.py'));
  const own = file
    ? (await declared.inFile(file)).filter(({ declaration: { isPublic, from } }) => isPublic && !from)
    : [];
  return own.length === 1 ? own.find(({ declaration: { name, mark } }) => name === '__getattr__' && mark) : undefined;
}

export function testimonyOf({ declaration: { name, line, mark }, file }: Found): Testimony {
  // Each language links to a name in its own way, and Rust puts `::` in one.
  const plain = mark?.replace(/\{@link(?:code)? ([^}]+)\}|\[`?([\w.:]+)`?\]|(?::\w+:)?``?[~@]?(.+?)``?/g, '`$1$2$3`');
  const replacedBy = successorIn(plain?.replaceAll('::', '..') ?? '')?.replaceAll('..', '::');
  return {
    witness: 'declaration',
    says: mark ? 'deprecated' : 'offered',
    path: file.path,
    line,
    quote: mark ?? name,
    ...(replacedBy && replacedBy !== name && { replacedBy }),
  };
}

/** Settles a lead by what the newer version's text says of the name, where no declaration does. */
export function settle(name: string, lead: Lead, said: Testimony[]): Pick<NameFate, 'fate' | 'witnesses' | 'reason'> {
  const { was, is, within, isReached, isOrphan } = lead;
  const gone = { fate: 'removed' as const, witnesses: was.slice(0, 1).map(testimonyOf) };
  const code = said.filter(({ witness, path }) => witness === 'code' && (within?.has(path) ?? true));
  const told = code.find(({ says }) => says === 'refused' || says === 'ignored');
  if (told && (within || isReached || is.length === 0)) return { ...gone, witnesses: [told, ...gone.witnesses] };
  const warned = code.find(({ says }) => says === 'deprecated');
  if (warned && (within || is.length === 0)) return { fate: 'deprecated', witnesses: [warned] };

  // A function of the same name is not the option or the member that is asked for.
  const isInner = was.every(({ holder }) => holder);
  const alike = within ? [] : is.filter(({ holder }) => Boolean(holder) === isInner || (holder && !isReached));
  const isRead = ({ says, form, quote }: Testimony): boolean =>
    says === 'offered' &&
    form !== 'respelt' &&
    (form === 'string' ||
      (!within && isOrdinaryWord(name)) ||
      quote.includes(`.${name}`) ||
      (is.length === 0 && (form === 'definition' || !isInner)));
  const [still] = [...alike.map(testimonyOf), ...code.filter(isRead)];
  if (!still) return gone;
  if (isOrphan) return { fate: 'foreign', witnesses: [] };
  if (isReached) return { fate: 'unknown', witnesses: [still], reason: `${still.path} still names it` };
  const isMarked = alike.length > 0 && alike.every(({ declaration }) => declaration.mark);
  return { fate: isMarked ? 'deprecated' : 'same', witnesses: [still] };
}
