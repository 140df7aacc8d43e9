import type { Programs } from '../fate/programs.js';
import { commandsIn } from '../formats/data/shell.js';
import { lineFinder } from '../formats/lines.js';

export interface OnLine {
  text: string;
  line: number;
}

/** A word that follows a program. The `text` of a flag is its name. */
export interface Argument extends OnLine {
  kind: 'flag' | 'subcommand' | 'other';
  /** The word before it. */
  previous: string;
  value?: string;
  /** A value that is not joined to its flag by `=` may be an argument of its own. */
  isLoose?: boolean;
  /** It follows `run` and a word that may be the thing to run. */
  mayBePassedOn?: boolean;
}

const SHELLS =
  /^(sh|bash|zsh|fish|shell|console|shell-?session|sh-session|shell-?script|terminal|cmd|powershell|dockerfile|text|txt|plain(text)?|none|)$/i;
const PROMPT = /^(?:\S*[$%❯]|>) +/;
/** Usage lines put a flag in brackets, and give its spellings as `--color/--no-color`. */
const FLAG = /(?<=^\[?|^\[?-[\w-]+\/)--?[a-z](?:[\w.-]|\[\w*\]|<\w+>(?=\.))*/gi;
const SUBCOMMAND = /^[a-z][a-z\d]*([:_-][a-z\d]+)*$/;
const MOST_SUBCOMMANDS = 3;
/** What may stand before any program. */
const PREFIX = /^(sudo|env|export|time|exec|nohup|RUN|npx|bunx|pnpx|uvx|\w+=.*)$/;
/** What may stand before a program that is installed as a package, but is a program with commands of its own too. */
const LAUNCHER = /^(yarn|pnpm|bun|npm|dlx|python[\d.]*|php|uv|poetry|pipenv|pipx|bundle|go|run|-m|-y|--)$/;
export const RUNS_IMAGE = /^(docker|podman|nerdctl|docker-compose|kubectl)$/;
/** These run a plugin by its name. */
export const HOSTS = /^(git|docker|cargo|kubectl|helm|gh)$/;

/** The words of each command in something that is typed at `line`. */
export function commandsTyped(text: string, line: number): OnLine[][] {
  const script = withoutPrompt(text);
  const lineAt = lineFinder(script);
  return commandsIn(script).map((words) => words.map((word) => ({ ...word, line: line + lineAt(word.offset) - 1 })));
}

/** What of a code block is typed into a shell, each line with its continuations. `offset` counts lines from 0. */
export function typedLines(text: string, language: string): { text: string; offset: number }[] {
  if (!SHELLS.test(language)) return [];
  const all = text.split('\n').map((line) => line.replace(/(?<=\s\\)\s+#.*/, '').trim());
  // Where there are prompts, the other lines are output.
  const hasPrompts = all.some((line) => PROMPT.test(line));
  return all.flatMap((line, offset) => {
    if (all[offset - 1]?.endsWith('\\') || (hasPrompts && !PROMPT.test(line))) return [];
    let end = offset;
    while (all[end]?.endsWith('\\')) end++;
    return { text: all.slice(offset, end + 1).join('\n'), offset };
  });
}

export function withoutPrompt(line: string): string {
  return line.replace(PROMPT, '');
}

/** The place of the word that names the program of a command, whosever it is. */
export function programIn(words: OnLine[]): number {
  return words.findIndex(({ text }) => !PREFIX.test(text));
}

/** The place of the word that names this project's program or image, or -1. In prose, a command may start at any word. */
export function ownProgramIn(command: OnLine[], programs: Programs, isProse = false): number {
  const words = command.map(({ text }) => text);
  if (isProse) return words.findIndex((word) => /^[a-z.]/.test(word) && programs.isOwn(word));
  const first = words.findIndex((word) => !(PREFIX.test(word) || LAUNCHER.test(word)) || programs.isOwn(word));
  const [program = '', next = ''] = words.slice(first);
  const opening = program === 'kubectl' ? /^--$/ : /^(run|exec|create)$/;
  const runs = RUNS_IMAGE.test(program) ? words.findIndex((word) => opening.test(word)) : -1;
  if (programs.isOwn(program)) return first;
  if (HOSTS.test(program) && (programs.isOwn(next) || programs.isOwn(`${program}-${next}`))) return first + 1;
  const isImage = (word: string, index: number): boolean =>
    index > runs &&
    !/^[/.~$-]|=/.test(word) &&
    !/^(--(name|network|net|hostname|volume)|-[vhn])$/.test(words[index - 1] ?? '') &&
    programs.isOwnImage(word);
  const image = runs < 0 ? -1 : words.findIndex(isImage);
  return image >= 0 && programs.isOwn(words[image + 1] ?? '') ? image + 1 : image;
}

/** What the words after a program are to it. In prose, they end with the first that is no flag or subcommand. */
export function argumentsIn(words: OnLine[], isProse = false): Argument[] {
  const found: Argument[] = [];
  let [subcommands, runs, mayBePassedOn] = [0, false, false];
  for (const [index, { text, line }] of words.entries()) {
    const [previous = '', next] = [words[index - 1]?.text, words[index + 1]?.text];
    const flags = text.match(FLAG) ?? [];
    const isValue = flags.length === 0 && previous.match(FLAG)?.[0] === previous;
    // What follows `--`, or the thing to run, goes to another program.
    if (text === '--' || (runs && flags.length === 0 && !isValue)) break;
    mayBePassedOn ||= runs && isValue;
    for (const flag of flags) {
      const isLoose = !text.includes(`${flag}=`);
      const value = isLoose ? (text === flag && !next?.startsWith('-') ? next : undefined) : text.replace(/.*?=/, '');
      found.push({ kind: 'flag', text: flag, line, previous, value, isLoose, mayBePassedOn });
    }
    if (flags.length > 0) continue;
    const isSubcommand = !isValue && SUBCOMMAND.test(text) && subcommands < MOST_SUBCOMMANDS;
    if (!isSubcommand && isProse) break;
    found.push({ kind: isSubcommand ? 'subcommand' : 'other', text, line, previous });
    if (!isValue) subcommands = isSubcommand ? subcommands + 1 : MOST_SUBCOMMANDS;
    runs ||= isSubcommand && /^(run|exec|x)$/.test(text);
  }
  return found;
}
