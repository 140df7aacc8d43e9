import { once } from '../../base/once.js';
import type { File } from '../../code/declaration.js';
import { propertyOf, textOf, type Value } from '../../code/values.js';
import { type Context, type Library, likely, type Option, type Row } from '../shapes/library.js';
import { settingsOf } from '../shapes/options.js';
import { defaultsEntry, describedBy, tableOptions, topNames } from '../shapes/table.js';

// The tables that a project writes for itself, in any language that has objects or dictionaries.

/** `defaults`, `DEFAULT_CONFIG`, `defaultServerOptions` or `configDefaults`. */
const NAME =
  /^_?(defaults|default\w*(options|opts|config|configuration|settings)|(options?|config|settings?)_?defaults)$/i;
/** One of these is about the program as a whole, and not about some part of it. */
const PLAIN_NAME =
  /^_?(defaults|default_?(init|app|server|global|user)?_?(options|opts|config|configuration|settings)|(config|settings)_?defaults)$/i;
/** Defaults are also kept among constants, and near the top of the tree in a file of any name. */
const MAY_HOLD = /(^|[/._-])(defaults?|conf(ig(uration)?)?|settings|options|constants)([/._-][^/]*)?\.\w+$/i;
const DEFAULTS_FILE =
  /(^|\/)((config|settings)\/defaults?(\/index)?|defaults?[._-](config|settings)|config[._-]defaults?|(lib|src)\/defaults)\.\w+$/i;
/** Code that runs in a browser keeps the state of its widgets in objects that look like options. */
const BROWSER_CODE =
  /(^|\/)(components?|ui|assets|public|front(end)?|client|web-?ui|views|pages|hooks|themes?)\/|[-_]ui\/|\.[jt]sx$/i;
const EXPORT = /^(default|module\.exports)$/;
const MIN_KEYS = 4;
/** A shorter list more likely describes a form or a plugin. */
const MIN_OPTIONS = 8;

/** The terms of a script take up to 400 times its size in memory, and only a bundler writes so long a line. */
export const SCRIPT_LIMITS = { maxChars: 1024 * 1024, maxLineChars: 20_000 };

/** A file such as `server.config.ts`, `env-schema.js` or `options/index.ts`, which may list all the settings. */
export function isNamedForSettings(path: string): boolean {
  return /(^|[/._-])(env(ironment)?|config(uration)?|settings|options|flags)([._-](schema|validation|definitions?)|\/(index|schema))?\.\w+$/i.test(
    path,
  );
}

/** Objects and dictionaries of defaults, which the user's options are merged into. */
export const defaultObjects: Library = {
  name: 'default-objects',
  settings(_, context) {
    const files = likely(
      context,
      (path) => !BROWSER_CODE.test(path) && (MAY_HOLD.test(path) || path.split('/').length <= 2),
    );
    const tables = files.flatMap((file) => {
      const isSure = context.isNamed || DEFAULTS_FILE.test(file.path);
      const found = isSure || file.has(/default/i) || /default/i.test(file.path) ? defaultsIn(file, context) : [];
      return found.filter((table) => {
        // Python's logging is set up by such a dictionary, whose keys are the standard library's.
        const isForLogging = !context.isNamed && propertyOf(table, 'version') && propertyOf(table, 'handlers');
        return table.kind === 'record' && !table.type && !isForLogging && (isSure || table.fields.size >= MIN_KEYS);
      });
    });
    const options = tables.flatMap((table) => tableOptions(table, defaultsEntry));
    return settingsOf(options, context);
  },
};

function defaultsIn(file: File, { evaluator, isNamed, root }: Context): Value[] {
  const isWanted = (name: string): boolean => {
    if (root) return name === root;
    return EXPORT.test(name) ? isNamed || DEFAULTS_FILE.test(file.path) : (isNamed ? NAME : PLAIN_NAME).test(name);
  };
  const holdsOne = once((name: string): boolean =>
    file
      .declaring(name)
      .some(({ text }) => /\bclass /.test(text) && (text.match(/\w+(?=(: .*)? = )/g) ?? []).some(isWanted)),
  );
  return topNames(file, (name) => isWanted(name) || holdsOne(name), evaluator).flatMap(({ name, term, value }) => {
    const members = term?.kind === 'struct' ? term.fields.filter((field) => isWanted(field.name)) : [];
    return [...(isWanted(name) ? [value()] : []), ...members.map((field) => evaluator.memberOf(value(), field.name))];
  });
}

/** A project's own table of options: `[{ name, type, default }]`, or `{ name: { type, default } }`. */
export const optionLists: Library = {
  name: 'option-lists',
  settings(_, context) {
    const files = likely(context, (path) => isNamedForSettings(path) && !BROWSER_CODE.test(path));
    const isWanted = (name: string): boolean =>
      /options|settings|config|flags|definitions/i.test(name) || EXPORT.test(name);
    const names = files.flatMap((file) =>
      /default["']?:/.test(file.text) ? topNames(file, isWanted, context.evaluator) : [],
    );
    return settingsOf(
      names.flatMap(({ value }) => listed(value())),
      context,
    );
  },
};

const DESCRIBED: Row = {
  declares: 'key',
  keys: { default: 'default', env: 'variable', type: 'type', description: 'help', choices: 'choices' },
};

function listed(table: Value): Option[] {
  const items =
    table.kind === 'list' ? table.items.map((item) => [textOf(propertyOf(item, 'name', 'key')), item] as const) : [];
  const options = [...items, ...(table.kind === 'record' ? table.fields : [])].flatMap(([name = '', item]) => {
    const site = (table.kind === 'record' && table.keys?.get(name)) || item.site;
    if (!site || item.kind !== 'record' || !/^[\w.-]+$/.test(name)) return [];
    return { ...describedBy(item, DESCRIBED, name, site), opaque: textOf(propertyOf(item, 'type')) === 'object' };
  });
  const having = (...keys: string[]): number => options.filter(({ said }) => keys.some((key) => said?.has(key))).length;
  return having('type', 'description') >= MIN_OPTIONS && having('default') >= options.length / 4 ? options : [];
}
