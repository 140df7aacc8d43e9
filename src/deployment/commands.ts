import { posix } from 'node:path';
import { commandsIn, flagOf } from '../formats/data/shell.js';
import { lineFinder } from '../formats/lines.js';
import type { Key, Place } from './instance.js';
import { Value } from './instance.js';
import type { Node } from './node.js';

/** A word of a command, and where it stands. */
export interface Word {
  text: string;
  place: Place;
}

export const ASSIGNMENT = /^([a-z_][\w.-]*)=(.*)/is;
const SHELL = /^(ba|da|a|z)?sh$/;
/** What runs the command that follows it. */
const WRAPPER = /^(exec|env|export|sudo|nohup|time|if|then|else|do|while|until|[!{$]|--|(.*\/)?(tini|dumb-init))$/;
const NO_PROGRAM = /^(set|cd|echo|printf|test|sleep|mkdir|chown|chmod|cp|mv|rm|ln|cat|sed|trap|fi|done|for|\[\[?)$/;

/** The commands of a script. Its first line is that of the place. */
export function scriptCommands(script: string, { file, line = 1 }: Place): Word[][] {
  const lineAt = lineFinder(script);
  return commandsIn(script).map((words) =>
    words.map(({ text, offset }) => ({ text, place: { file, line: line + lineAt(offset) - 1 } })),
  );
}

/** The words of a command that is written as a list of them, or as one line. */
export function wordsAt(node?: Node): Word[] {
  if (!node) return [];
  if (node.isList) return node.children.map(({ text = '', place }) => ({ text, place }));
  return scriptCommands(node.text ?? '', node.place).flatMap((words, index) =>
    index > 0 && !words[0]?.text.startsWith('-') ? [{ text: ';', place: node.place }, ...words] : words,
  );
}

interface Unwrapped {
  assignments: Word[];
  commands: Word[][];
}

/** The variables that some words assign, and the programs that they start, also in a script that they give to a shell. */
export function unwrapped(all: Word[], found: Unwrapped = { assignments: [], commands: [] }): Unwrapped {
  const end = all.findIndex(({ text }) => text === ';');
  if (end >= 0) return unwrapped(all.slice(end + 1), unwrapped(all.slice(0, end), found));
  const start = all.findIndex(({ text }) => !ASSIGNMENT.test(text) && !WRAPPER.test(text));
  for (const word of start < 0 ? all : all.slice(0, start))
    if (ASSIGNMENT.test(word.text)) found.assignments.push(word);
  const typed = all.slice(start);
  const program = programOf(typed);
  if (start < 0 || NO_PROGRAM.test(program)) return found;

  const runs = typed.findIndex(({ text }) => /^-\w*c\w*$/.test(text));
  const script = typed[runs + 1];
  // The shell may be the image's entrypoint.
  if (runs >= 0 && script && (SHELL.test(program) || (runs === 0 && /\s/.test(script.text)))) {
    const line = (script.place.line ?? 1) + Number(script.text.trim().includes('\n'));
    for (const words of scriptCommands(script.text, { ...script.place, line })) unwrapped(words, found);
  } else if (SHELL.test(program)) unwrapped(typed.slice(flagOf(typed[1]?.text ?? '') ? 2 : 1), found);
  else found.commands.push(typed);
  return found;
}

function programOf([first]: Word[]): string {
  return posix.basename(first?.text.replace(/^-.*/s, '') ?? '');
}

/** The flags of one command, and the words that may be its subcommands. */
export function commandKeys(words: Word[]): Key[] {
  const part = { name: programOf(words) };
  const path: string[] = [];
  return words.flatMap(({ text, place }, index): Key | [] => {
    const flag = flagOf(text);
    const [before = '', after] = [words[index - 1]?.text, words[index + 1]?.text];
    if (flag) {
      const data =
        text === flag ? after === undefined || Boolean(flagOf(after)) || undefined : text.slice(flag.length + 1);
      return { kind: 'flag', name: flag, path: [flag], value: new Value(data), part, ...place };
    }
    if (!/^[a-z][a-z\d_:-]*$/.test(text) || before === flagOf(before)) return [];
    path.push(text);
    return { kind: 'word', name: text, path: [...path], value: new Value(true), part, ...place };
  });
}
