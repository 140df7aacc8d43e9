import { UsageError } from '../../base/errors.js';
import { firstOfEach } from '../../base/lists.js';
import { isCompound } from '../../code/names.js';
import { textFiles } from '../../deployment/files.js';
import type { Key, Pin } from '../../deployment/instance.js';
import { instancesIn } from '../../deployment/read.js';
import type { Name } from '../../fate/fate.js';
import type { Programs } from '../../fate/programs.js';
import { flagOf } from '../../formats/data/shell.js';
import { argumentsIn, type OnLine, ownProgramIn, RUNS_IMAGE } from '../../prose/commands.js';
import { exampleKeys } from '../../prose/examples.js';
import type { Passage, Uses } from '../../prose/uses.js';
import { ANY, kindOfName } from '../../settings/setting.js';

/** A setting or a subcommand on a line of a guide. */
export interface SettingUse extends Name {
  line: number;
  /** As a reader knows it: a subcommand has its program. */
  shown?: string;
  /** The subcommands that it follows. */
  after?: SettingUse[];
  /** The keys or variables of its example, which is this project's only if most of them are. */
  example?: SettingUse[];
  /** Nothing says which program it is given to. */
  isLoose?: boolean;
}

type TypedKey = Omit<Key, 'value' | 'file'>;
type PlacedKey = TypedKey & { line: number };

/** A variable that is set, or passed on by its name. */
const VARIABLE =
  /(?<=^\s*(?:-\s+)?["']?|\b(?:export|set|ENV|env) |Environment="?)[A-Z][A-Z\d_]{2,}(?=["']?\s*[=:])|(?<=- name: ["']?|\s(?:-e|--env)[ =]["']?)[A-Z][A-Z\d_]{2,}\b/g;
const EXTENSIONS: Record<string, string> = {
  yml: 'yaml',
  jsonc: 'json',
  json5: 'json',
  dotenv: 'env',
  cfg: 'ini',
  systemd: 'service',
  ruby: 'rb',
};
const CONFIG = /^(ya?ml|toml|json[c5]?|ini|cfg|conf|properties|xml|php|ruby|systemd|nginx|hcl|text|txt|)$/;

/** The settings and subcommands in a guide's commands and examples, but for those that it gives to another program. */
export async function settingsUsed(
  uses: Uses,
  programs: Programs,
): Promise<{ own: SettingUse[]; others: Set<string> }> {
  const own: SettingUse[] = [];
  const others = new Set<string>();
  const otherLines = new Set<number>();
  for (const { words, isProse } of uses.commands) {
    const start = ownProgramIn(words, programs, isProse);
    const program = words[start]?.text ?? '';
    if (start >= 0) own.push(...inCommand(words.slice(start + 1), programs.isOwn(program) ? program : '', isProse));
    if (isProse) continue;
    for (const { text, line } of start < 0 ? words : words.slice(0, start)) {
      const variable = /^([A-Z][A-Z\d_]+)=/.exec(text)?.[1];
      if (variable && start >= 0) own.push({ name: variable, kind: 'variable', line });
      if (variable && start < 0 && words.some((word) => RUNS_IMAGE.test(word.text))) otherLines.add(line);
      if (!words[0]?.text.startsWith('-')) others.add(flagOf(text) ?? '');
    }
  }
  for (const example of uses.examples) {
    for (const { pin, keys } of await instancesOf(example)) {
      const placed = keys.map((key) => ({ ...key, line: example.line + (key.line ?? 1) - 1 }));
      if (!pin || programs.isOwnImage(pin.name))
        own.push(...inInstance([...tablesAbove(placed, example), ...placed], pin !== undefined, programs));
      else {
        for (const { name } of placed) others.add(name);
        for (const { line } of placed) otherLines.add(line);
      }
    }
    const variables: SettingUse[] = [];
    for (const [offset, text] of example.text.split('\n').entries()) {
      const line = example.line + offset;
      const names = otherLines.has(line) ? [] : (text.match(VARIABLE) ?? []);
      for (const name of names) variables.push({ name, kind: 'variable', line, isLoose: true, example: variables });
    }
    own.push(...variables);
  }
  return { own, others };
}

function inCommand(words: OnLine[], program = '', isProse = false): SettingUse[] {
  const found: SettingUse[] = [];
  const after: SettingUse[] = [];
  for (const { kind, text, line, previous } of argumentsIn(words, isProse)) {
    if (kind === 'flag') found.push({ name: text, kind, command: after.at(-1)?.name, line, after: [...after] });
    else if (kind === 'subcommand') {
      const name = [after.at(-1)?.name ?? [], text].flat().join(' ');
      const shown = `${program.replace(/^.*\/|[@:].*/g, '')} ${name}`.trim();
      after.push({ name, kind: 'command', line, shown, after: [...after], isLoose: isProse });
    } else {
      // An argument may be a key, as in `config set a.b`, or call a function of the program's own language.
      const inner: string[] = text.match(/\w+(?=\()|^[a-z]\w*(\.[a-z][\w-]+)+(?==)/g) ?? [];
      if (/^(set|get|config)$/.test(previous) && /^[\w.-]+$/.test(text)) inner.push(text);
      for (const name of inner.filter(isCompound)) found.push({ name, kind: 'key', line });
    }
  }
  return [...after, ...found];
}

/** A table may go as a whole, while other tables keep keys that are called as its own are. */
function tablesAbove(keys: PlacedKey[], example: Passage): PlacedKey[] {
  const lines = example.text.split('\n');
  const inTables = keys.filter(
    ({ kind, path }) => kind === 'key' && path.some((step, at) => at > 0 && typeof step === 'string'),
  );
  return firstOfEach(inTables, ({ path }) => String(path[0])).flatMap((key) => {
    const name = String(key.path[0]);
    const opens = lines
      .slice(0, key.line - example.line + 1)
      .findLastIndex((line) => /[\w-]+/.exec(line)?.[0] === name);
    return opens >= 0 && kindOfName(name) === 'key' && isCompound(name)
      ? { ...key, name, path: [name], line: example.line + opens }
      : [];
  });
}

function inInstance(keys: PlacedKey[], isPinned: boolean, programs: Programs): SettingUse[] {
  const example: SettingUse[] = [];
  const typed = keys.filter(
    ({ kind, part }) => (kind === 'flag' || kind === 'word') && (isPinned || !part.name || programs.isOwn(part.name)),
  );
  const words = typed.filter(({ kind, name }) => kind === 'flag' || !programs.isOwn(name));
  const command = inCommand(words.map(({ kind, name, line }) => ({ text: kind === 'flag' ? `${name}=` : name, line })));
  const variables: SettingUse[] = [];
  for (const { kind, name, path, line } of keys) {
    const steps = path.map((step) => (typeof step === 'number' ? ANY : step));
    const last = steps.at(-1) ?? name;
    // A program's settings may be a table of a larger file, as `tool.widget` is.
    const own = steps.slice(steps.slice(0, -1).findIndex((step, index) => index < 2 && programs.isOwn(step)) + 1);
    if (kind === 'variable' || (kind === 'key' && kindOfName(last) === 'variable' && last !== ANY)) {
      variables.push({ name: last, kind: 'variable', line, isLoose: !isPinned });
    } else if (kind === 'key') example.push({ name: own.join('.').replace(/(\.\*)+$/, ''), kind, line, example });
  }
  return [...command.map((each) => ({ ...each, isLoose: !isPinned })), ...variables, ...example];
}

/** An example is read as `review` reads a file. One that is a fragment with gaps is read line by line. */
async function instancesOf({ text, language }: Required<Passage>): Promise<{ pin?: Pin; keys: TypedKey[] }[]> {
  if (!CONFIG.test(language)) return [];
  const isNamed = !/^(text|txt|nginx|hcl|)$/.test(language);
  const guess = /^\s*[\w"-]+:(\s|$)/m.test(text) ? 'yaml' : 'conf';
  const path = /^services:/m.test(text)
    ? 'compose.yaml'
    : `example.${isNamed ? (EXTENSIONS[language] ?? language) : guess}`;
  try {
    return await instancesIn(textFiles({ [path]: text }), [path]);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const keys = exampleKeys({ kind: 'code', text, language }).filter((key) => key.value && !key.isCommentedOut);
    return [
      {
        keys: keys.map((key) => ({
          kind: 'key',
          name: '',
          path: key.path,
          line: key.offset + 1,
          part: { name: path },
        })),
      },
    ];
  }
}
