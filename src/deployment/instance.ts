import { isTable, plainData } from '../formats/data/entries.js';
import type { DataPath } from '../formats/data/format.js';
import { kindOfName } from '../settings/setting.js';

export interface Place {
  file: string;
  line?: number;
}

/** A version in the user's files. */
export interface Pin extends Place {
  kind: 'image' | 'chart';
  /** An image or an OCI chart with its registry and no scheme, or the bare name of a chart in an index. */
  name: string;
  /** The tag or the chart's version, as typed. An image with no tag has `latest`. */
  version: string;
  digest?: string;
  /** Where a chart is served: the `https://` URL of an index, or the `oci://` URL that its name is appended to. */
  registry?: string;
  /** The `owner/name` on GitHub that a `# renovate:` comment or a git source gives. */
  repo?: string;
}

/** One thing that the user sets or types. A table is no key, unless it is empty: each value in it is. */
export interface Key extends Place {
  /** A `word` stands in a command where a subcommand could. */
  kind: 'key' | 'variable' | 'flag' | 'word';
  /** As typed: `net.hosts.0.port`, `WIDGET_PROXY`, `--legacy` or `start`. Show it only if upstream knows it too. */
  name: string;
  /** The way to it, with a number for an item of a list. For a word, it is the words so far: `server`, `start`. */
  path: DataPath;
  value: Value;
  /** The keys of one document or one command share it. */
  part: Part;
}

/** A document or a command that keys were read from. */
export interface Part {
  /** The name of the file, or the first word of the command. */
  name: string;
  /** Whether `"a.b"` may stand for `b` inside `a`. In TOML and in a chart's values, it does not. */
  dotted?: boolean;
  /** The table of a larger file that it is. */
  at?: DataPath;
  /** It is one of several files in a mounted folder, so it may be no config at all. */
  isIncidental?: boolean;
}

/** Some of the config that could not be read, at the line that refers to it. */
export interface Unread extends Place {
  /** Such as `the env_file secrets.env`. */
  what: string;
  /** Such as `it is not there`. */
  reason: string;
  /** The kinds of key that it could hold. */
  holds: Key['kind'][];
  /** What each name in it starts with, such as `WIDGET_` or `net.`. */
  prefix?: string;
}

/** A service, container or release, or some plain config files. Each is judged alone. */
export interface Instance extends Place {
  kind: 'container' | 'release' | 'files';
  /** It is empty for plain files. */
  name: string;
  /** The image or chart that it runs, unless that is built on the spot or named by a variable that has no value. */
  pin?: Pin;
  keys: Key[];
  unread: Unread[];
  /** Whether it replaces the image's `ENTRYPOINT` and `CMD`. */
  replaces?: ('entrypoint' | 'command')[];
  /** The first words of each command that it runs, but for the shell's own tools. */
  starts?: Value[];
  /** It runs to its end before the others start, as an init container does. */
  isInit?: boolean;
}

/** A pin, and what runs it. Reading the config takes longer, so that waits until it is asked for. */
export interface Workload {
  pin?: Pin;
  /** There are several where overlays each lay their own config over it. */
  instances(): Promise<Instance[]>;
}

export async function instancesOf(workloads: Workload[]): Promise<Instance[]> {
  return (await Promise.all(workloads.map((each) => each.instances()))).flat();
}

/** Whether a part that was not read could hold a setting of this name, such as `--port`, `PORT` or `net.port`. */
export function couldHold({ holds, prefix = '' }: Unread, name: string): boolean {
  const kind = kindOfName(name) === 'short flag' ? 'flag' : (kindOfName(name) as Key['kind']);
  // Many programs take any key from a variable too.
  if (kind === 'key' && !holds.includes('key')) return holds.includes('variable');
  return holds.includes(kind) && `${name}.`.startsWith(prefix);
}

/** `unknown` is a value that is filled in elsewhere, as from a secret or a template. */
type Shape = 'text' | 'number' | 'boolean' | 'list' | 'table' | 'null' | 'unknown';

/** What Compose, Flux, a shell or a template would replace, and what SOPS has encrypted. */
const FILLED_IN = /\$\{|\$\(|^\$\w+$|\$TEMPLATE|\{\{|^ENC\[/;

/** A value of the user's, which may be a secret. It answers questions, and has no way to be printed or stored. */
export class Value {
  readonly #data: unknown;

  /** With no data, it is unknown. */
  constructor(data?: unknown) {
    this.#data = typeof data === 'string' && FILLED_IN.test(data) ? undefined : data;
  }

  /** The value of a variable or a flag is always text, but for a flag that has none, which is a boolean. */
  get shape(): Shape {
    const data = this.#data;
    if (data === undefined) return 'unknown';
    if (data === null) return 'null';
    if (typeof data === 'object') return isTable(data) ? 'table' : 'list';
    return typeof data === 'number' ? 'number' : typeof data === 'boolean' ? 'boolean' : 'text';
  }

  /** Whether it is null, or a text, list or table with nothing in it. */
  get isEmpty(): boolean {
    const data = this.#data;
    return data === null || data === '' || (typeof data === 'object' && Object.keys(data).length === 0);
  }

  /** Whether it switches something off. */
  get isOff(): boolean {
    return this.isEmpty || this.passes((plain) => /^(false|no|off|0)$/i.test(plain)) === true;
  }

  /** Whether its plain form passes a test. That is undefined for a table, and for a value that is not known. */
  passes(test: (plain: string) => boolean): boolean | undefined {
    const plain = this.#data === undefined ? undefined : plainData(this.#data);
    return plain === undefined ? undefined : test(plain) === true;
  }
}
