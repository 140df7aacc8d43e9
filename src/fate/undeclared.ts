import { sameValue } from '../base/compare-values.js';
import { append } from '../base/lists.js';
import { once } from '../base/once.js';
import { folded, isCompound, respelt } from '../code/names.js';
import { type Citation, kindOfName, namesOf, type Setting } from '../settings/setting.js';
import { isOwnVariable } from '../settings/variables.js';
import { plainNote } from '../upstream/notes/warnings.js';
import { type ChangedLines, ENTRY } from './changed-lines.js';
import { type Difference, differenceOf, type Testimony } from './fate.js';
import type { Heard } from './hear.js';
import type { Moved } from './moved-defaults.js';
import type { Sides } from './sides.js';
import { nameOf } from './spellings.js';
import { accepting, by, lacking, saying, spelling, type Testimonies } from './testimony.js';
import { detailsOf, weighFate } from './weigh.js';
import type { NewDefault } from './witnesses/notes.js';

// Changes that no declaration shows. They come from changed lines of code, and from the release notes.

/** A change that holds if the witnesses take one of the names for a setting. */
interface Suspected {
  names: string[];
  weigh(heard: Heard): Difference | undefined;
}

/** Finds the settings of the newer version by any name, or by the end of a key, however the code spells it. */
export class SettingsByWord {
  readonly #byWord = once((): Map<string, Setting[]> => {
    const byWord = new Map<string, Setting[]>();
    for (const setting of [...this.sides.to.source.settings, ...this.sides.to.reference.settings]) {
      const words = namesOf(setting).flatMap((name) => [name.replaceAll('.', ''), name.split('.').at(-1) ?? '']);
      for (const word of new Set(words.map(folded))) append(byWord, word, setting);
    }
    return byWord;
  });

  constructor(
    readonly sides: Sides,
    readonly urlOf: (line: Citation) => string | undefined,
  ) {}

  /** `around` is text that may name the tables above it. */
  find(names: string[], around = ''): Setting[] {
    const all = [...new Set(names.flatMap((name) => this.#byWord().get(folded(name.replaceAll('.', ''))) ?? []))];
    const isInside = ({ key }: Setting): boolean => folded(around).includes(folded(key.split('.').at(-2) ?? ''));
    return all.length > 1 || !names.some(isCompound) ? all.filter(isInside) : all;
  }

  /** Those whose line in a sample or a page goes from one of these numbers to the other, whatever the code calls them. */
  shownGoing({ before, after }: NonNullable<Moved['values']>): Setting[] {
    if (![before, after].every((value) => /^\d+$/.test(value ?? '')) || Math.max(Number(before), Number(after)) < 10)
      return [];
    const numbers = (setting?: Setting): string =>
      setting?.citation.quote.match(/(?<![\w.])\d+(?![\w.])/g)?.join() ?? '';
    return this.sides.to.source.settings.filter(
      (each) =>
        each.isDescribed && numbers(each) === after && numbers(this.sides.from.source.find(each.key)) === before,
    );
  }

  /** Whether the readers know its default at both versions, so that they have the last word. */
  isRead(setting: Setting): boolean {
    const both = [setting, this.sides.from.source.find(setting.key)];
    return both.every((each) => each && !each.isDescribed && each.default.kind === 'value' && !each.default.implied);
  }
}

/** A variable that a changed line looks up may be required, gone or refused, though no reader knows it. */
export function fromVariables({ before, after }: ChangedLines, { sides, urlOf }: SettingsByWord): Suspected[] {
  const { from, to } = sides;
  const required = after.required.flatMap(({ name, ...line }): Suspected | [] => {
    if (before.required.some((each) => each.name === name) || from.source.find(name)?.required) return [];
    return { names: [], weigh: () => ({ ...differenceOf(name, 'required', to.source.find(name)), url: urlOf(line) }) };
  });
  const looked = new Set([...before.variables.filter((name) => !from.source.has(name)), ...after.variables]);
  const gone = [...looked].filter(isOwnVariable).map(
    (name): Suspected => ({
      names: [name],
      weigh(heard) {
        const told = weighFate(nameOf(name), heard(name));
        if ((told.fate !== 'removed' && told.fate !== 'ignored') || !saying(heard(name).before, 'offered')[0])
          return undefined;
        return { ...differenceOf(name, told.fate), ...detailsOf(told), url: told.witnesses[0]?.url };
      },
    }),
  );
  return [...required, ...gone];
}

/** A value that changed in the code is a default if its name is that of a setting. */
export function fromCode(moved: Moved, settings: SettingsByWord): Suspected | [] {
  const { names, old, now, values, isInRow, isProse } = moved;
  const { from, failures } = settings.sides;
  // A health check reads the program's settings with defaults of its own.
  if (/health-?check\.\w+$/i.test(now.path)) return [];
  // A file that its reader could not read may say more than one line shows.
  const isClear =
    values &&
    (now.isLookup || now.isInRun || now.args.length > 1) &&
    !failures.some(({ message }) => message.includes(now.path));
  const row = (key: string, isSure: boolean, heard?: Testimonies, setting?: Setting): Difference | undefined => {
    const [olds = [], news = []] = heard ? [heard.before, heard.after].map((all) => by(all, 'sample', 'docs')) : [];
    const isEchoed = lacking(olds, news).length > 0 && lacking(news, olds).length > 0;
    if (isInRow && !values && !isEchoed) return undefined;
    // A text of several words is the default only if the sample gave it as the value.
    const shown = olds.map(({ quote }) => /^\W*[\w.-]+\s*=\s*["']?(.*?)["']?$/.exec(quote)?.[1]);
    if (isProse && !shown.includes(values?.before ?? '')) return undefined;
    const doubt =
      isSure && isClear && (isEchoed || !isInRow)
        ? undefined
        : `a line of ${now.path} that may give its default has changed`;
    const place = { lines: [old.quote, now.quote] as [string, string], path: now.path, url: settings.urlOf(now) };
    return { ...differenceOf(key, 'default', setting), ...values, ...place, doubt };
  };

  const named = settings.find(names, `${now.blocks.join(' ')} ${now.quote} ${now.path}`).filter(({ chart }) => !chart);
  const known = named.length > 0 || !values ? named : settings.shownGoing(values);
  if (known.length > 0) {
    const [setting, other] = known.filter(({ key }) => from.source.has(key) || from.reference.has(key));
    // A reader that knows the form of this very line has told its default from its other arguments.
    const isOwnLine = ({ citation, isDescribed, default: given }: Setting): boolean =>
      !isDescribed && given.kind === 'none' && citation.path === now.path && citation.line === now.line;
    if (!setting || known.some((each) => settings.isRead(each) || isOwnLine(each))) return [];
    return { names: [setting.key], weigh: (heard) => row(setting.key, !other, heard(setting.key), setting) };
  }
  // A script has many variables of its own, unless it is the one that starts the program.
  const [first = ''] = names;
  if (now.isVariable && (!/\.(ba)?sh$|(^|\/)[^.]+$/.test(now.path) || ENTRY.test(now.path)))
    return isOwnVariable(first) ? { names: [], weigh: () => row(first, true) } : [];

  const spellings = names.flatMap((name) =>
    isCompound(name) ? [name, ...SEPARATORS.map((each) => respelt(name, each))] : name,
  );
  return {
    names: spellings,
    weigh(heard) {
      const proven = (proof: string): string | undefined =>
        spellings.find((name) => proofOfSetting(name, moved, heard(name)) === proof);
      const best = proven('sure') ?? proven('likely');
      return best ? row(best, best === proven('sure'), heard(best)) : undefined;
    },
  };
}

const SEPARATORS = ['_', '-', '.'] as const;

/** Whether a name that no reader lists is a setting, and not one of the program's own constants. */
function proofOfSetting(name: string, moved: Moved, { after }: Testimonies): 'sure' | 'likely' | undefined {
  const { names, now, values } = moved;
  const said = accepting(spelling(after));
  const isDistinct = isCompound(name);
  // Such a constant numbers a format of the program's, and goes up with its releases.
  if (!now.isLookup && /_VERSION$/.test(names[0] ?? '') && /\b(const|final)\b/.test(now.quote)) return undefined;
  if (by(said, 'sample')[0]) return isDistinct || now.isLookup ? 'sure' : now.isInRun ? 'likely' : undefined;
  if (!isDistinct) return undefined;
  if (by(said, 'docs')[0]) return 'sure';
  if (!values || !now.isInRun || name !== names[0] || kindOfName(name) !== 'key') return undefined;
  const isAmongDefaults = /defaults\b/i.test(`${now.blocks.join()} ${now.path}`);
  const isLookedUp = said.some(
    ({ form, path, quote }) => form === 'string' && path !== now.path && /conf|setting|opt/i.test(quote),
  );
  return isAmongDefaults && isLookedUp ? 'sure' : isAmongDefaults || isLookedUp ? 'likely' : undefined;
}

/** What the notes say of a default holds, unless the declarations show otherwise. */
export function fromNote({ name, before, after, note }: NewDefault, settings: SettingsByWord): Suspected {
  const [setting, other] =
    [settings.sides.to.source.findAll(name), settings.find([name])].find(({ length }) => length > 0) ?? [];
  const doubt = after === null || other ? `the notes of ${note.release} say: ${plainNote(note.text)}` : undefined;
  const row = { ...differenceOf(name, 'default', setting), before, after, doubt, url: note.url };
  const given = setting && settings.sides.from.source.find(setting.key)?.default;
  const wasSo = given?.kind === 'value' && after !== null && sameValue(given, { value: after });
  if (setting) return { names: [], weigh: () => (settings.isRead(setting) || wasSo ? undefined : row) };
  const isShown = ({ witness, form }: Testimony): boolean => witness === 'sample' || form === 'string';
  return {
    names: [name],
    weigh: (heard) => (spelling(saying(heard(name).before, 'offered')).some(isShown) ? row : undefined),
  };
}
