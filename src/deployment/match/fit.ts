import { posix } from 'node:path';
import { Catalog } from '../../settings/catalog.js';
import type { Setting } from '../../settings/setting.js';
import type { Instance } from '../instance.js';
import { fitKeys, isCalled, isNamedIn, type Program } from './fit-keys.js';
import { UserConfig } from './user-config.js';

/**
 * The config of each instance that runs this program. `settings` are those of both versions, and `names` those of the
 * project. Plain files that were given beside them are a part of each, or else together one instance.
 */
export function configsOf(instances: Instance[], settings: Setting[], names: string[]): UserConfig[] {
  const parts = settings.flatMap(({ chart, program }) => chart ?? program ?? []);
  const catalog = new Catalog(settings, 'reference');
  const program: Program = { catalog, names: [...new Set([...names, ...parts])].filter(Boolean) };
  const configOf = (instance: Instance): UserConfig => new UserConfig(instance, catalog, isChore(instance, program));
  const configs = withoutDoubles(instances.flatMap((instance) => fitKeys(instance, program)).map(configOf), program);

  // A ConfigMap that no container uses may be another program's.
  const files = configs.filter(({ instance }) => instance.kind === 'files');
  const itsFiles = files.filter(
    ({ instance: { name }, overall }) => !name || isNamedIn(program, name) || overall.matched > 0,
  );
  const hasKnownFile = itsFiles.some(({ overall }) => overall.matched > 0);
  const deployed = configs.filter((config) => !files.includes(config));
  const running = thoseRunning(deployed, program, hasKnownFile);
  const shared = (running.length > 0 || itsFiles.length > 0 ? itsFiles : files).map(({ instance }) => instance);
  const tables = shared.filter(({ name, keys }) => name === keys[0]?.part.at?.join('.'));
  const alone =
    running.length > 0 ? running.map(({ instance }) => instance) : tables.length > 0 ? tables : shared.slice(0, 1);
  const rest = shared.filter((instance) => !alone.includes(instance));
  return alone.map((instance) => {
    const all = [instance, ...rest];
    // A file that was given may well be the one that is mounted.
    const hasFile = rest.some(({ keys }) => keys.some(({ kind }) => kind === 'key'));
    const unread = all.flatMap((each) => each.unread).filter(({ what }) => !(hasFile && what.startsWith('the mount')));
    return configOf({ ...instance, keys: all.flatMap(({ keys }) => keys), unread });
  });
}

/** In place of the entrypoint it runs only the shell's tools or, before the others start, a script or another program. */
function isChore({ replaces, starts = [], isInit }: Instance, program: Program): boolean {
  const startsIt = starts.some((word) => word.passes((text) => isNamedIn(program, posix.basename(text))));
  return replaces?.[0] === 'entrypoint' && (starts.length === 0 || (isInit === true && !startsIt));
}

/** A file or a release can hold containers, or be used by them. Whichever reading knows more of its keys is right. */
function withoutDoubles(configs: UserConfig[], program: Program): UserConfig[] {
  const hasChart = program.catalog.settings.some(({ chart }) => chart);
  const dropped = new Set<UserConfig>();
  for (const outer of configs.filter(({ instance }) => instance.kind !== 'container')) {
    const { kind, file, name, pin } = outer.instance;
    const places = new Set(outer.keys.map((key) => `${key.file}:${key.line}`));
    const inner = configs.filter(({ instance, keys }) => {
      if (instance.kind === 'files' || instance.kind === kind) return false;
      const isInside =
        instance.file === file && (kind === 'release' ? places.has(`${file}:${instance.pin?.line}`) : !name);
      return isInside || keys.some((key) => places.has(`${key.file}:${key.line}`));
    });
    const isItsChart = hasChart && isCalled(program, posix.basename(pin?.name ?? ''));
    const wins = isItsChart || inner.every(({ overall }) => outer.overall.matched > overall.matched);
    if (wins) for (const each of inner.filter(({ instance }) => instance.file === file)) dropped.add(each);
    else if (kind === 'release' || inner.some(({ keys }) => keys.length > 0)) dropped.add(outer);
  }
  return configs.filter((config) => !dropped.has(config));
}

/** A deployment also has databases, proxies and the like, whose keys say nothing about this program. */
function thoseRunning(configs: UserConfig[], program: Program, hasKnownFile: boolean): UserConfig[] {
  const image = ({ instance }: UserConfig): string => posix.basename(instance.pin?.name ?? '');
  const isKnown = ({ overall }: UserConfig): boolean => overall.matched > 0;
  const hasOwnKey = ({ keys }: UserConfig): boolean =>
    keys.some(({ kind, name, part }) => isNamedIn(program, kind === 'variable' ? name : part.name));
  const tests: ((config: UserConfig) => boolean)[] = [
    (config) => {
      // What is built on the spot, or named by a variable, can only be told by its keys and its name.
      if (!config.instance.pin) return isKnown(config) || hasOwnKey(config) || isCalled(program, config.instance.name);
      return isCalled(program, image(config)) || (isKnown(config) && isNamedIn(program, image(config)));
    },
    (config) => isKnown(config) && (hasOwnKey(config) || isNamedIn(program, config.instance.pin?.name)),
    isKnown,
    (config) => isNamedIn(program, config.instance.pin?.name),
    (config) => isNamedIn(program, config.instance.name),
    () => !hasKnownFile,
  ];
  const found = tests.map((test) => configs.filter(test)).find(({ length }) => length > 0) ?? [];
  const images = new Set(found.flatMap(({ instance }) => instance.pin?.name ?? []));
  return configs.filter((config) => found.includes(config) || images.has(config.instance.pin?.name ?? ''));
}
