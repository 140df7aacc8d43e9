import { folded, isCompound, wordsOfName } from '../../code/names.js';
import type { Key } from '../../deployment/instance.js';
import type { UserConfig } from '../../deployment/match/user-config.js';
import type { Difference } from '../../fate/fate.js';
import type { Sides, VersionSettings } from '../../fate/sides.js';
import { ANY, kindOfName, namesOf, ownersOf, type Setting, shownDefault } from '../../settings/setting.js';

// Whether a change concerns one instance of the user's.

export const IMAGE_NAME = /image\.(repository|registry)$/i;
const letters = (name: string): string => folded(name).replaceAll('.', '');

/** Whether an instance leaves a setting at its default, and runs the part of the program that has it. */
export function leavesOut(row: Difference, config: UserConfig, sides: Sides): boolean {
  const { setting, only, change } = row;
  if (config.isChore || maySet(row, config) || !usesPlugin(row.path ?? setting?.citation.path ?? '', config))
    return false;
  if (!setting) return true;
  if (isSameImage(row, sides) || isUnusedSignIn(setting, config, sides)) return false;
  // One who has a single value in place of its table is told of that.
  if (ownersOf(setting.key).some((owner) => ['text', 'number', 'boolean'].includes(config.valueOf(owner)?.shape ?? '')))
    return false;

  if (setting.subchart)
    return !isPatchedOnly(row, config, sides) && runs(setting, config, sides) && isSwitchedOn(setting, config, sides);
  // What may have changed in the program behind a chart is the chart's to deal with.
  if (row.doubt && !setting.chart && isForChart(config)) return false;
  const catalog = [sides.to, sides.from].find(({ source }) => source.has(setting.key))?.source ?? sides.to.reference;
  // A key is required only of those who have its table.
  const needed = change === 'required' && !setting.chart ? 'in-table' : only;
  // Some lists keep their default beside the user's items.
  const isLeftOut =
    (setting.keepsDefault && change === 'default') ||
    config.omissions(setting, catalog).some((way) => !needed || way === needed);
  return isLeftOut && runs(setting, config, sides) && isSwitchedOn(setting, config, sides);
}

/** A patch release of a chart vouches for a subchart that keeps its major version, to those who set none of its values. */
function isPatchedOnly({ key, old, setting }: Difference, config: UserConfig, { from, to }: Sides): boolean {
  const agree = (versions: (string | undefined)[], part: RegExp): boolean =>
    new Set(versions.map((version = '') => part.exec(version)?.[0] ?? version)).size === 1;
  const isPatch = agree([from.version, to.version], /\d+\.\d+(?=\.\d+$)/);
  return isPatch && agree([old?.subchart, setting?.subchart], / \D*\d+/) && !config.hasTable(key);
}

/** Whether a chart has only cut the name of an image into several values, or put them together. */
function isSameImage({ key, setting, before, after }: Difference, { from, to }: Sides): boolean {
  if (!setting?.chart || !IMAGE_NAME.test(key)) return false;
  const table = key.replace(/[^.]*$/, '');
  const isMadeAt = ({ source }: VersionSettings, name: string | null, own: string | null): boolean => {
    const near = source.settings.filter(
      (each) => each.key.startsWith(table) || /^(global\.)?image[A-Z.]/.test(each.key),
    );
    const parts = new Set(near.map((each) => shownDefault(each.default)));
    const isJoined = (rest: string): boolean =>
      [...rest.matchAll(/\//g)].some(({ index }) => {
        const end = rest.slice(index + 1);
        return parts.has(rest.slice(0, index)) && (parts.has(end) || isJoined(end));
      });
    return Boolean(name?.endsWith(own ?? '') && isJoined(name));
  };
  return isMadeAt(to, before, after) || isMadeAt(from, after, before);
}

/** A key that no reader matched may still be this setting: a variable with a prefix, or the key that a variable fills. */
function maySet({ names, setting }: Difference, config: UserConfig): boolean {
  // In a file of directives, one may stand in a block below which the readers see nothing.
  const isInBlock = ({ path, part }: Key): boolean =>
    part.name.endsWith('.conf') && names.some((name) => isCompound(name) && name === path.at(-1));
  if ([...config.overall.matches].some(([key, { stop }]) => stop && isInBlock(key))) return true;
  const ends = names.filter((name) => kindOfName(name) !== 'short flag').map(letters);
  // A flag, under any of its names, fills the key that is called as it is.
  const flags = [...config.overall.settings].flatMap(namesOf).filter((name) => kindOfName(name) === 'flag');
  const isKey = !setting?.chart && names.every((name) => kindOfName(name) === 'key');
  if (isKey && flags.some((flag) => ends.includes(letters(flag)))) return true;
  const isDeclared = setting && !setting.isDescribed;
  const filled = names.flatMap((name) => (/^[A-Z\d]+_\w+_/.test(name) ? letters(name.replace(/^[^_]+/, '')) : []));
  return (isDeclared ? config.overall.unknown : config.keys).some(({ kind, path, value }) => {
    const typed = letters(path.join(''));
    const mayEndWith = (kind !== 'key' || !isDeclared) && ends.some((end) => typed.endsWith(end));
    return value.shape !== 'null' && (filled.includes(typed) || mayEndWith);
  });
}

/** What lies in a plugin's own folder concerns those who name the plugin, or set another of its settings. */
function usesPlugin(path: string, { keys, overall }: UserConfig): boolean {
  const [folder, name] = /^(?:.*\/)?(?:plugins|extensions|add-?ons)\/([^/]+)\//.exec(path) ?? [];
  if (!folder || !name) return true;
  return isNamedIn(keys, name) || [...overall.settings].some(({ citation }) => citation.path.startsWith(folder));
}

function isNamedIn(keys: Key[], word: string): boolean {
  const names = (text: string): boolean => letters(text).includes(letters(word));
  return keys.some((key) => names(key.name) || key.value.passes(names));
}

const SIGN_IN = /^.*?(?<![a-z])(saml|ldap|oidc|openid|oauth|kerberos|radius)2?[._-]/i;
const ADDRESS = /(url|uri|issuer|endpoint|host|server)$/i;

/** Sign-in through another service is off until the user gives its address, and so names the protocol. */
function isUnusedSignIn({ key, chart }: Setting, { keys, instance }: UserConfig, { to }: Sides): boolean {
  const [table, protocol] = SIGN_IN.exec(key) ?? [];
  if (!table || !protocol || chart || instance.unread.length > 0) return false;
  const addresses = to.source.settings.filter((each) => each.key.startsWith(table) && ADDRESS.test(each.key));
  const isEmpty = ({ default: given }: Setting): boolean => given.kind === 'none' || shownDefault(given) === '';
  return addresses.length > 0 && addresses.every(isEmpty) && !isNamedIn(keys, protocol);
}

function isForChart({ instance, overall }: UserConfig): boolean {
  const used = [...overall.settings];
  return instance.kind === 'release' || (used.length > 0 && used.every(({ chart }) => chart));
}

/** The subcommands that a deployment runs unless it says otherwise. */
const SERVES = /^(serve|server|start|run|daemon|agent|web|up)\b/;

/** Whether an instance runs the chart, image, program and subcommand that have a setting. */
export function runs(setting: Setting, config: UserConfig, { to }: Sides): boolean {
  const { kind, replaces = [] } = config.instance;
  const used = [...config.overall.settings];

  if (setting.chart) return kind !== 'container';
  const isPassed = ({ passedAs }: Setting): unknown => passedAs?.some((name) => namesOf(setting).includes(name));
  if (isForChart(config) && to.source.settings.some(isPassed)) return false;
  if (setting.isOfImage) {
    // An entrypoint of the user's drops the image's command too. The image's own matters to those who give it arguments.
    if (setting.key === 'ENTRYPOINT') return replaces.join() === 'command';
    return kind === 'container' && (setting.key !== 'CMD' || replaces.length === 0);
  }
  const ofImage = to.source.findAll(setting.key).some((each) => each.isOfImage && each.default.kind === 'value');
  if (ofImage && kind === 'container') return false;
  // A name that only one program or subcommand has shows which of them the config is for.
  const telling = used.filter(
    ({ key, sharedBy }) => key !== setting.key && !sharedBy && to.source.findAll(key).length === 1,
  );
  const programs = new Set(telling.flatMap(({ program }) => program ?? []));
  const owners = (setting.sharedBy ?? [setting]).map(({ program }) => program);
  if (programs.size > 0 && !owners.some((program) => !program || programs.has(program))) return false;
  const commands = (setting.sharedBy ?? [setting]).map(({ command }) => command);
  if (commands.includes(undefined) || kindOfName(setting.key) === 'key') return true;
  const words = config.keys.filter((key) => key.kind === 'word').map(({ path }) => `${path.join(' ')} `);
  const runsAnother = to.source.settings.some(({ command }) => command && words.includes(`${command} `));

  return commands.some(
    (command = '') =>
      words.some((typed) => typed.startsWith(`${command} `)) ||
      (!runsAnother && (SERVES.test(command) || telling.some((each) => each.command === command))),
  );
}

/** A part is off if the chart's templates say so, or if the `enabled` beside or above the setting is off at both versions. */
function isSwitchedOn(setting: Setting, config: UserConfig, sides: Sides): boolean {
  const states = (key: string): boolean[] => {
    const value = config.valueOf(key);
    if (value) return value.shape === 'unknown' ? [true, false] : [!value.isOff];
    if (config.hasTable(key)) return [true];
    return [sides.from, sides.to].flatMap(({ source }) => {
      const given = source.find(key);
      if (!given) return [];
      if (given.default.kind === 'unknown' || given.isDescribed) return [true, false];
      if (given.default.kind === 'none') return given.chart ? source.isTable(key) : [true, false];
      return !/^(false|no|off|0||\[\]|\{\})$/i.test(given.default.value);
    });
  };
  const mayBe = (key: string, isOn: boolean): boolean => states(key).includes(isOn) || states(key).length === 0;
  if (setting.switches) return setting.switches.every(({ key, isOn }) => key === setting.key || mayBe(key, isOn));
  const switches = switchesAbove(setting.key).flatMap((name) => sides.to.source.find(name)?.key ?? []);
  return switches.every((key) => key === setting.key || key.includes(ANY) || mayBe(key, true));
}

function switchesAbove(key: string): string[] {
  if (kindOfName(key) === 'key') return ownersOf(key).flatMap((owner) => [`${owner}.enabled`, `${owner}.enable`]);
  if (kindOfName(key) !== 'variable') return [];
  const words = wordsOfName(key, { keepsNumbers: true });
  return words.slice(1).map((_, index) => `${words.slice(0, index + 1).join('_')}_ENABLED`.toUpperCase());
}
