import type { Name, Testimony } from './fate.js';
import { isOrdinaryWord } from './spellings.js';
import { accepting, by, firm, lacking, saying, spelling, type Testimonies, uses } from './testimony.js';

/** The signs that a name is gone, apart from its use in the code. */
interface Signs {
  /** The notes announce it, a new leftover deals with it, or the sample, the docs or the image have dropped it. */
  all: Testimony[];
  isAnnounced: boolean;
  /** A migration, a list of old names or a message has begun to deal with it. */
  isLeftOver: boolean;
  /** Where the newer sample or docs still have it. */
  stillDescribed: Testimony[];
}

/** How the code's use of a name has changed, by the longest spelling that the older code has. */
interface Use {
  olds: Testimony[];
  news: Testimony[];
  /** The lines that have it as a string or define it, and that only one version has. */
  lost: Testimony[];
  fresh: Testimony[];
  /** The newer uses in any spelling. */
  any: Testimony[];
}

/** A name is gone, or kept, or else this line leaves it in doubt. */
type Outcome = 'gone' | 'kept' | Testimony;

interface Loss {
  witnesses: Testimony[];
  /** Whether another witness bears out the code. */
  isBorneOut: boolean;
  /** Why it may still work. */
  doubt?: string;
}

/** Whether a name that worked is gone. Where the code still has it somewhere, the other witnesses decide. */
export function lossOf(name: Name, testimonies: Testimonies): Loss | undefined {
  const { before, after } = testimonies;
  const [declared, stillDeclared] = [before, after].map(
    (all) => saying(by(all, 'declaration'), 'offered', 'deprecated', 'ignored')[0],
  );
  const [signs, use] = [signsIn(testimonies), useIn(testimonies)];
  if (stillDeclared || (saying(use.news, 'deprecated')[0] && !signs.isAnnounced)) return undefined;

  const outcome = declared ? ofDeclared(name, declared, use, signs) : ofUndeclared(name, use, signs);
  if (outcome === 'kept') return undefined;
  const loss = {
    witnesses: [declared ?? use.lost[0] ?? use.olds[0] ?? [], ...signs.all].flat(),
    isBorneOut: signs.all.length > 0,
  };
  if (outcome === 'gone') return loss;
  const doubt = `${outcome.path} ${after.includes(outcome) ? 'still' : 'no longer'} names it`;
  return { ...loss, witnesses: [outcome, ...loss.witnesses], doubt };
}

function signsIn({ before, after, notes }: Testimonies): Signs {
  const [announced] = saying(notes, 'refused', 'ignored');
  // Each witness is held to the longest spelling that it had.
  const described = (['sample', 'docs', 'image'] as const).map((witness) => {
    const [old] = accepting(by(before, witness)).sort((a, b) => (a.dropped ?? 0) - (b.dropped ?? 0));
    return { old, still: spelling(accepting(by(after, witness)), old ? old.dropped : Number.POSITIVE_INFINITY) };
  });
  const dropped = described.map(({ old, still }) => (still[0] ? undefined : old));
  const leftovers = saying(lacking(after, before), 'leftover');
  const all = [announced, leftovers[0] ?? saying(notes, 'leftover')[0], ...dropped];
  return {
    all: all.filter((each) => each !== undefined),
    isAnnounced: announced !== undefined,
    isLeftOver: spelling(by(leftovers, 'code')).length > 0,
    stillDescribed: by(
      described.flatMap(({ still }) => still),
      'sample',
      'docs',
    ),
  };
}

function useIn({ before, after }: Testimonies): Use {
  // A list may have the name both as a key and in the message that calls it obsolete.
  const leftovers = new Set(saying(after, 'leftover').map(({ quote }) => quote));
  const [were, any] = [uses(before), uses(after).filter(({ quote }) => !leftovers.has(quote))];
  const dropped = were[0]?.dropped;
  const olds = spelling(were, dropped);
  return { olds, news: spelling(any, dropped), any, lost: firm(lacking(olds, any)), fresh: firm(lacking(any, were)) };
}

/** A reader may lose sight of a setting that is still there. */
function ofDeclared({ kind, name }: Name, declared: Testimony, { news, any, lost, fresh }: Use, signs: Signs): Outcome {
  // A subcommand is declared only by its flags, and may have lost the last of them.
  if (kind === 'command' && firm(news)[0] && !lost[0]) return 'kept';
  const isLineKept = !lost.some(({ path }) => path === declared.path);
  // A variable's name stands for nothing else. Any other counts only in a line that may now be its declaration.
  const [still] =
    kind === 'variable' && name.includes('_')
      ? spelling(news).filter(({ form }) => form !== 'respelt')
      : [
          ...any.filter(({ quote, path }) => isLineKept && path === declared.path && declared.quote.includes(quote)),
          ...spelling(fresh).filter(({ form }) => form === 'string'),
        ];
  // Docs also drop a variable that is only deprecated.
  if (!still || signs.isAnnounced || (kind !== 'variable' && (signs.isLeftOver || signs.all.length > 1))) return 'gone';
  return signs.stillDescribed[0] && !signs.all[0] ? 'kept' : still;
}

function ofUndeclared({ kind, name }: Name, use: Use, signs: Signs): Outcome {
  const { olds, news, any, fresh } = use;
  const [best] = olds;
  const [sign] = signs.all;
  const isOrdinary = kind !== 'command' && isOrdinaryWord(name.split('.').at(-1) ?? '');
  // A word such as `mode` is all over the code, and shows nothing of the key that ends with it.
  if (best?.dropped && isOrdinary && any[0] && sign)
    return signs.isAnnounced || signs.all.length > 1 ? 'gone' : signs.stillDescribed[0] ? 'kept' : sign;
  // Nor does `$mode` show anything of a `MODE` that the sample has dropped.
  const [dropped] = signs.stillDescribed[0] ? [] : by(signs.all, 'sample');
  if (best?.form === 'respelt' && isOrdinary && any[0] && dropped)
    return signs.isAnnounced ? 'gone' : (sign ?? dropped);
  // The code never had it, as when a library reads it for the program.
  if (!best) return any[0] || signs.stillDescribed[0] || !sign ? 'kept' : signs.isAnnounced ? 'gone' : sign;

  const wasFirm = firm(olds).length > 0;
  const [remains] = wasFirm ? firm(news) : news;
  if (remains) return ofNamesake({ kind, name }, remains, use, signs);

  const isWhole = !best.dropped && best.form !== 'respelt';
  // Code that had a dotted key as one string does not keep it by having its last word somewhere.
  const wasOneString = isWhole && best.form === 'string' && kind === 'key' && name.includes('.');
  const isSure =
    wasOneString ||
    (isOrdinary || !wasFirm ? isWhole && !any[0] : kind !== 'variable' || news.every(({ form }) => form === 'respelt'));
  const [objection] = [...fresh, ...(isSure ? by(signs.stillDescribed, 'sample') : signs.stillDescribed)];
  if (signs.isAnnounced || (!objection && (sign || isSure))) return 'gone';
  const still = objection ?? any[0];
  return !wasOneString && any[0] && signs.stillDescribed[0] && !sign ? 'kept' : (still ?? best);
}

/** Another part of the program may have a name like it, so it is gone only if a use went and the witnesses agree. */
function ofNamesake({ kind, name }: Name, remains: Testimony, { olds, news, lost, fresh }: Use, signs: Signs): Outcome {
  const word = name.split(/[ .]/).at(-1) ?? '';
  // A subcommand comes and goes with the file or folder of its name, and a key with its table, whoever else has the word.
  const isOwn = ({ path, isInTable }: Testimony): boolean =>
    kind === 'command' ? path.split(/[/.]/).slice(-3, -1).includes(word) : isInTable === true;
  const isStillOwn = firm(news).some(isOwn);
  if (!lost[0] || (kind === 'command' && isStillOwn)) return 'kept';
  const isMigrated = signs.isLeftOver && lost.length > fresh.length;
  if (signs.all.length > 1 || isMigrated || (signs.isAnnounced && !fresh[0])) return 'gone';
  if (signs.isAnnounced) return remains;
  if (olds.some(isOwn)) return isStillOwn ? 'kept' : (lost.find(isOwn) ?? 'kept');
  // Nothing shows which of the lines with such a word are this key's, so it may be the one that went.
  const isUnplaced = kind === 'key' && lost[0].dropped && isOrdinaryWord(word) && !signs.stillDescribed[0];
  return isUnplaced && lost.length > fresh.length ? lost[0] : 'kept';
}
