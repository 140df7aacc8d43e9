import { posix } from 'node:path';
import { env } from '../formats/data/env.js';
import { flags } from '../formats/data/flags.js';
import type { DataFormat, DataPath } from '../formats/data/format.js';
import { configFormatOf } from '../formats/data/formats.js';
import { filesWrittenBy } from '../formats/data/shell.js';
import { lineFinder } from '../formats/lines.js';
import { ASSIGNMENT, commandKeys, scriptCommands, unwrapped, type Word } from './commands.js';
import { beside, type Deployment, reasonOf } from './deployment.js';
import { parseDocuments, parseEmbedded } from './documents.js';
import { hasConfigName, isConfigPath, NOT_THERE } from './files.js';
import type { Instance, Key, Part, Pin, Place, Unread } from './instance.js';
import { Value } from './instance.js';
import type { Node } from './node.js';

export const ANYTHING: Unread['holds'] = ['key', 'variable', 'flag'];
/** All the values of a release are one table, wherever each was read. */
export const VALUES: Part = { name: 'values.yaml' };
const INCLUDE =
  /^[ \t]*[!@.]?(?:include|require)(?:[_-]?(?:dir|once|toplevel))?[ \t:=(]+["']?([\w./*-]*[./][\w./*-]+)["')]*;?[ \t]*$/gim;
/** In these, `include` is a key like any other. */
const NO_DIRECTIVES = /\.(ya?ml|json[c5]?|toml|py|rb|xml|env)$/i;
const PROGRAM_CODE = /^(?!.*(conf|settings)).*\.(php|py|rb)$/i;
const MOST_MOUNTED = 30;

/** The line that refers to another file. That holds keys, unless `holds` says otherwise. */
type Reference = Omit<Unread, 'reason' | 'holds'> & Partial<Unread>;

/** Gathers the config of one instance. A later key takes the place of an earlier one. */
export class Collector {
  readonly #keys = new Map<string, Key>();
  readonly unread: Unread[] = [];
  /** Mounts that may hold a config file, by their path. One matters only if no file in it was read. */
  readonly #folders = new Map<string, Unread>();
  #command: Pick<Instance, 'replaces' | 'starts'> = {};
  readonly #reading = new Set<string>();

  constructor(readonly deployment: Deployment) {}

  instance(kind: Instance['kind'], name: string, place: Place, pin?: Pin): Instance {
    const keys = [...this.#keys.values()];
    const files = [...new Set(keys.map(({ part }) => part.name))];
    const folders = [...this.#folders].flatMap(([folder, part]) =>
      files.some((file) => file.startsWith(folder)) || this.#folders.has(`${posix.dirname(folder)}/`) ? [] : part,
    );
    // A file names another by its path in the container, where that may be mounted too.
    const parts = this.unread.filter(({ what }) => !files.some((file) => what === `the included ${file}`));
    return { kind, name, ...place, pin, ...this.#command, keys, unread: [...parts, ...folders] };
  }

  add(key: Key): void {
    const scope = key.kind === 'variable' ? '' : key.part.name;
    this.#keys.set([key.kind, scope, ...key.path].join('\0'), key);
  }

  variable(name: string, data: unknown, place: Place): void {
    this.add({ kind: 'variable', name, path: [name], value: new Value(data), part: { name: '' }, ...place });
    if (/(^|_)(ARGS|OPTS|OPTIONS|FLAGS)$/.test(name) && /^--?[a-z]/.test(String(data))) {
      this.command(scriptCommands(String(data), place).flat());
    }
  }

  /** Variables are written as a table, or as a list of `NAME=value` or of `{ name, value }`. */
  variables(node: Node, fill = (_name: string, data: unknown): unknown => data): void {
    for (const item of node.children) {
      const [, left = item.text, right = null] = ASSIGNMENT.exec(item.text ?? '') ?? [];
      const name = (node.isTable ? item.name : (item.get('name').text ?? left))?.trim();
      const data = item.isTable ? item.get('value').data : node.isTable ? item.data : right;
      if (!name) continue;
      if (item.tag === '!reset') this.#keys.delete(`variable\0\0${name}`);
      else if (/^[\w.:[\]-]+$/.test(name))
        this.variable(name, fill(name, data === null ? null : data === undefined ? data : String(data)), item.place);
      else this.skip(item.place, 'a variable', 'its name is filled in elsewhere', ['variable']);
    }
  }

  /** Adds the variables, flags and subcommands of a command line, and gives each program that it starts. */
  command(words: Word[]): Word[][] {
    const { assignments, commands } = unwrapped(words);
    for (const { text, place } of assignments) {
      const [, name = '', data] = ASSIGNMENT.exec(text) ?? [];
      this.variable(name, data, place);
    }
    for (const key of commands.flatMap(commandKeys)) this.add(key);
    const open = words.find(
      ({ text }, index) => /^\$[{(]?[A-Z_]+[})]?$/.test(text) && !/^-[^=]*$/.test(words[index - 1]?.text ?? ''),
    );
    if (open) this.skip(open.place, 'a part of the command', 'it is filled in elsewhere', ['flag']);
    return commands;
  }

  /** What a container has in place of its image's entrypoint and command, with the config files that this writes. */
  async start(given: Record<'entrypoint' | 'command', Word[]>, more: Word[] = []): Promise<void> {
    const words = [...given.entrypoint, ...given.command, ...more];
    this.#command = {
      replaces: (['entrypoint', 'command'] as const).filter((field) => given[field].length > 0),
      starts: this.command(words).flatMap((each) => each.slice(0, 3).map(({ text }) => new Value(text))),
    };
    for (const { text: script, place } of words) {
      for (const { path, text, offset } of filesWrittenBy(script).filter((each) => hasConfigName(each.path))) {
        const start = (place.line ?? 1) + lineFinder(script)(offset) - 1;
        const from = { file: place.file, line: start, what: `the file ${path}` };
        for (const document of await this.#noting(from, parseDocuments(path, text, { file: place.file, start })))
          await this.document(document, partOf(document, path));
      }
    }
  }

  /** The documents that could be parsed. Why there are none is noted. */
  #noting({ holds = ['key'], ...from }: Reference, documents: Promise<Node[]>): Promise<Node[]> {
    return documents.catch((error: unknown) => {
      this.unread.push({ ...from, holds, reason: reasonOf(error) });
      return [];
    });
  }

  skip(place: Place, what: string, reason: string, holds = ANYTHING, prefix?: string): void {
    this.unread.push({ ...place, what, reason, holds, prefix });
  }

  /** A volume whose files are not in the repository. */
  volume(place: Place, target: string, reason = 'its files are not in the repository'): void {
    if (!isConfigPath(target)) return;
    const holds: Unread['holds'] = [env.paths.test(target) ? 'variable' : 'key'];
    const unread = { ...place, what: `the mount at ${target}`, reason, holds };
    if (hasConfigName(target)) this.unread.push(unread);
    else this.#folders.set(posix.join(target, '/'), unread);
  }

  /** Every value at or below a node, with what `!include` brings. */
  async tree(node: Node, part: Part, path: DataPath = []): Promise<void> {
    const { children, tag = '' } = node;
    if (node.source.format === env.name) return this.variables(node);
    if (node.source.format === flags.name)
      return void this.command(
        scriptCommands(node.source.text, { file: node.file, line: node.source.start + 1 }).flat(),
      );
    if (path.length === 0) this.noteTemplate(node);
    if (tag.startsWith('!include') && node.text) {
      const from = {
        ...node.place,
        what: `the included ${node.text}`,
        prefix: path.map((step) => `${step}.`).join(''),
      };
      return this.follow(beside(node.file, node.text), from, (document) => this.tree(document, part, path));
    }
    if (node.isList ? children.some((item) => item.isTable || item.isList) : children.length > 0) {
      for (const child of children) await this.tree(child, part, [...path, child.path.at(-1) ?? '']);
    } else if (path.length > 0) {
      const value = new Value(/^![^!]/.test(tag) ? undefined : node.data);
      this.add({ kind: 'key', name: path.join('.'), path, value, part, ...node.place });
    }
  }

  noteTemplate({ source: { file, templatedAt } }: Node): void {
    if (templatedAt) this.skip({ file, line: templatedAt }, 'an expression of a template', 'it is not run');
  }

  /** A whole document of a config file, with the files that its directives include. */
  async document(node: Node, part: Part): Promise<void> {
    await this.tree(node, part);
    const { text, start, file } = node.source;
    for (const { 1: typed = '', index } of NO_DIRECTIVES.test(part.name) ? [] : text.matchAll(INCLUDE)) {
      const line = start + lineFinder(text)(index);
      const path = beside(file, typed);
      const [folder, ending] = typed.includes('*') ? [posix.dirname(path), typed.replace(/.*\*/, '')] : [path, ''];
      const listed = (await this.deployment.files.list(folder)).filter((each) => each.endsWith(ending));
      for (const each of listed.length > 0 ? listed : [path])
        await this.follow(each, { file, line, what: `the included ${typed}` }, (inner) => this.document(inner, part));
    }
  }

  /** Gives each document of a file to `use`, or notes why there are none. */
  async follow(path: string, from: Reference, use: (document: Node) => unknown, format?: DataFormat): Promise<void> {
    if (this.#reading.has(path)) return;
    this.#reading.add(path);
    for (const document of await this.#noting(from, this.deployment.documents(path, format))) await use(document);
    this.#reading.delete(path);
  }

  async envFile(path: string, from: Place, typed: string): Promise<void> {
    const add = (document: Node): void => {
      for (const item of document.children) this.variable(item.name, item.data, item.place);
    };
    await this.follow(path, { ...from, what: `the env file ${typed}`, holds: ['variable'] }, add, env);
  }

  /** Adds a file of a chart's values, or the `table` of it that a subchart gets. */
  async valuesFile(path: string, from: Place, typed: string, ...table: string[]): Promise<void> {
    await this.follow(path, { ...from, what: `the values file ${typed}` }, (all) =>
      this.tree(all.get(...table), VALUES),
    );
  }

  /** A file or a folder of the repository that a container sees at `target`. */
  async mount(path: string, from: Place, target: string, isIncidental = false): Promise<void> {
    const inside = await this.deployment.files.list(path);
    const configs = inside.filter((each) => hasConfigName(each) && !PROGRAM_CODE.test(posix.basename(each)));
    if (inside.length > 0 && (configs.length === 0 || configs.length > MOST_MOUNTED))
      this.volume(from, target, 'no config file was found in it');
    else
      for (const each of configs)
        await this.mount(each, from, posix.join(target, posix.basename(each)), configs.length > 1);
    if (inside.length > 0) return;
    const name = [path, target].find(hasConfigName);
    if (!name) return this.volume(from, target);
    const text = await this.deployment.text(path).catch((error: unknown) => {
      const reason = reasonOf(error);
      this.volume(from, target, reason === NOT_THERE ? undefined : reason);
    });
    if (text === undefined) return;
    const format = name === path ? undefined : configFormatOf(name, text);
    const add = (document: Node): Promise<void> => this.document(document, partOf(document, target, isIncidental));
    await this.follow(path, { ...from, what: `the mount at ${target}` }, add, format);
  }

  /** A file that a value holds, as in a ConfigMap. */
  async embedded(node: Node, name: string, { isBase64 = false, isIncidental = false } = {}): Promise<void> {
    const what = `the file ${name}`;
    if (node.text?.startsWith('ENC[')) return this.skip(node.place, what, 'it is encrypted', ['key']);
    for (const document of await this.#noting({ ...node.place, what }, parseEmbedded(node, name, isBase64)))
      await this.document(document, name === VALUES.name ? VALUES : partOf(document, name, isIncidental));
  }
}

export function partOf(document: Node, name: string, isIncidental = false): Part {
  return { name, dotted: document.source.format !== 'TOML', ...(isIncidental && { isIncidental }) };
}
