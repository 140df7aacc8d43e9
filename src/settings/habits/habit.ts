import { posix } from 'node:path';
import { groupBy } from '../../base/lists.js';
import type { File } from '../../code/declaration.js';
import { wordsOfName } from '../../code/names.js';
import { switchOf } from '../../code/unset.js';
import { assertFewEnough } from '../collected.js';
import { type Default, named } from '../setting.js';
import type { CodeReader, Library, Option } from '../shapes/library.js';
import { settingsOf } from '../shapes/options.js';
import { type Passages, passagesOf } from './passages.js';

// Many programs use no library for their settings, and write their own in one of a few ways. These habits are known by
// what they do, in any language.

/** What one place in the code says of a setting. With `isRead` it only reads it, so a declaration knows better. */
export type Offer = Omit<Option, 'inputs'> & { default: Default };

export const NONE: Default = { kind: 'none' };
export const UNTRACED: Default = { kind: 'unknown', reason: 'its default is set where it could not be followed' };

const SETTINGS =
  /^(conf(ig(uration|ure|s|file)?|file)?|cfg\w*|settings?|options?|opts?|props?|propert(y|ies)|prefs?|preferences?|directives?|env|ini|tunables?|flags?|knobs?)$/;

export function habit(
  name: string,
  find: (passages: Passages) => Offer[],
): Required<Pick<Library, 'name' | 'settings'>> {
  return { name, settings: (_, context) => settingsOf(bestInformed(find(passagesOf(context))), context) };
}

/** Whether some names, of a function, class or file, say that it deals with settings. */
export function speaksOfSettings(names: string): boolean {
  return wordsOfName(names).some((word) => SETTINGS.test(word));
}

/** A text as the name of a setting. A parser may keep the `:` or `=` after it. */
export function keyIn(text: string | undefined): string | undefined {
  return /^(-{0,2}[A-Za-z][\w.:/-]{0,120}?)[:=]?$/.exec(text ?? '')?.[1];
}

/** The lower, the more a place knows of the default. */
function rankOf({ default: given, isRead }: Offer): number {
  if (given.kind === 'none' || given === UNTRACED) return given === UNTRACED ? 3 : 4;
  // An empty fallback often only spares the code a test.
  return !isRead ? 0 : given.kind === 'value' && /^(|false|\[\])$/.test(given.value) ? 2 : 1;
}

/** Of the places that speak of one setting, those that know the most of its default. */
export function bestInformed(offers: Offer[]): Option[] {
  assertFewEnough(offers.length);
  // Each of a project's programs may have a flag of one name.
  const idOf = ({ names, command, site }: Offer): string =>
    `${named(names).key} ${command?.name} ${names[0]?.startsWith('-') ? site.declaration.file.path : ''}`;
  return [...groupBy(offers, idOf).values()].flatMap((all) => {
    const rank = Math.min(...all.map(rankOf));
    const best = all.filter((each) => rankOf(each) === rank);
    const isSwitch = all.some(({ type }) => type === 'boolean');
    const others = new Set(all.flatMap(({ names }) => names));
    // A key that several classes declare is a setting of each, as of a server and its client.
    const isShared =
      rank === 0 && best.every(({ program }) => program) && new Set(best.map(({ program }) => program)).size > 1;
    return best.map(({ names, default: given, program, ...rest }) => {
      const isOn = isSwitch && given.kind === 'value' ? switchOf(given.value) : undefined;
      const spelt = isOn === undefined ? given : { ...given, value: String(isOn) };
      return { ...rest, names: [...names, ...others], default: spelt, inputs: [], ...(isShared && { program }) };
    });
  });
}

/** Where several files with a `main` of their own take flags, each is a program, and is named after its file. */
export const programsByMain: CodeReader['programs'] = () => {
  const hasMain = (file: File): boolean => /\b(main|Main)\s*\((int|String|string|final|args)/.test(file.text);
  let count: number | undefined;
  return ({ site }) => {
    const { file } = site.declaration;
    count ??= file.program.files.filter(hasMain).length;
    return count > 1 && hasMain(file) ? posix.parse(file.path).name : undefined;
  };
};
