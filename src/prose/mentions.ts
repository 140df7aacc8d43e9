import { append } from '../base/append.js';
import type { CodeBlock, Page, Section } from '../formats/markup/page.js';
import { ANY, kindOfName, plainKey } from '../settings/setting.js';
import { type Command, commandLines, commandsIn } from './commands.js';
import { exampleKeys } from './examples.js';
import { asSentence, lineIn, proseOf, type Sentence, spansOf } from './sentences.js';
import { NAME, namesInCell, namesInDefinition, namesInHeading, namesInItem } from './terms.js';

/** A place where the docs write a flag, variable, key or identifier. */
export interface Mention {
  /** As the docs spell it. */
  name: string;
  /** The segments of a key. In an example they start at its top. */
  path: string[];
  /** It is `defined` by a row, term, list item or heading, and `shown` in a code block. */
  form: 'defined' | 'shown' | 'prose';
  /** The names of its kind that stand in the same table, list or example, itself among them. In prose, on the page. */
  siblings: Mention[];
  sentence: Sentence;
  /** The program in whose command line it stands. */
  program?: string;
  subcommand?: string;
  /** The value that an example gives it, as written. */
  value?: string;
  /** The value may be an argument that only follows the flag. */
  isLoose?: boolean;
}

type Note = (group: string, mention: Omit<Mention, 'siblings' | 'path'> & { path?: string[] }) => void;

const SPAN = new RegExp(String.raw`^[$.~]?(${NAME})(?:\(.*\)| ?[=:] ?\S+)?$`);

/** A method with its arguments is code, though nobody marked it so. */
const CALL = /(?<=\.)[a-z]+(?:[A-Z]|_[a-z])\w+(?=\()/g;

export function pathOf(name: string): string[] {
  return plainKey(name.replace(/^--?/, '').replace(' ', '.')).split('.');
}

export function mentionsOn(page: Page, sentences: Sentence[]): Mention[] {
  const groups = new Map<string, Mention[]>();
  const note: Note = (group, mention) => {
    const key = `${group} ${kindOfName(mention.name)}`;
    const siblings = groups.get(key) ?? [];
    append(groups.set(key, siblings), key, { path: pathOf(mention.name), ...mention, siblings });
  };
  const places = new Map(page.sections.map((section, index) => [section, index]));
  const above: Section[] = [];
  for (const [index, section] of page.sections.entries()) {
    while ((above.at(-1)?.level ?? -1) >= section.level) above.pop();
    const sentence = asSentence({ page, section, place: 0 }, section.heading, section.line);
    for (const name of namesInHeading(section))
      note(`under ${above.at(-1)?.heading}`, { name, form: 'defined', sentence });
    above.push(section);
    for (const [place, block] of section.blocks.entries()) {
      if (block.kind === 'code') inBlock(block, { page, section, place }, `block ${index} ${place}`, note);
    }
  }
  for (const sentence of sentences) inSentence(sentence, places.get(sentence.section), note);
  return [...groups.values()].flat();
}

function inSentence(sentence: Sentence, index: number | undefined, note: Note): void {
  const { text, paragraph, cell, section, place } = sentence;
  const isTerm = section.definitions?.some(({ start, terms }) => start <= place && place < start + terms.length);
  const inText = (): string[] =>
    isTerm ? namesInDefinition(section, place).filter((name) => text.includes(name)) : namesInItem(text);
  const isFirst = paragraph.startsWith(text);
  const defined = !isFirst ? [] : !cell ? inText() : cell.column === 0 ? namesInCell(cell.row.cells[0]) : [];
  for (const name of defined) note(`list ${index} ${cell ? place : ''}`, { name, form: 'defined', sentence });
  if (defined.length > 0 && (cell || isTerm)) return;

  for (const [name] of proseOf(text).matchAll(CALL)) note('prose', { name, form: 'prose', sentence });
  for (const { code } of spansOf(text)) {
    const name = SPAN.exec(code)?.[1];
    if (name && !defined.includes(name)) note('prose', { name, form: 'prose', sentence });
    if (!name) for (const command of commandsIn(code)) inCommand(command, 'prose', 'prose', () => sentence, note);
  }
}

function inBlock(block: CodeBlock, at: Pick<Sentence, 'page' | 'section' | 'place'>, group: string, note: Note): void {
  const cite = (text: string, offset: number): Sentence => asSentence(at, text, lineIn(block, offset));
  for (const { path, value, isCommentedOut, text, offset } of exampleKeys(block)) {
    const name = path.findLast((segment) => segment !== ANY);
    if (name && !isCommentedOut) note(group, { name, path, value, form: 'shown', sentence: cite(text, offset) });
  }
  for (const { text, offset, lines } of commandLines(block)) {
    const lineWith = (name: string): Sentence => {
      const index = Math.max(
        0,
        lines.findIndex((line) => line.includes(name)),
      );
      return cite(lines[index] ?? text, offset + index);
    };
    for (const command of commandsIn(text)) inCommand(command, group, 'shown', lineWith, note);
  }
}

function inCommand(
  { program, subcommand, flags, variables }: Command,
  group: string,
  form: Mention['form'],
  sentenceOf: (name: string) => Sentence,
  note: Note,
): void {
  for (const { name, value, isJoined } of flags) {
    note(`${group} ${program ?? ''}`.trim(), {
      name,
      form,
      program,
      subcommand,
      value,
      isLoose: !isJoined,
      sentence: sentenceOf(name),
    });
  }
  for (const name of variables) note(group, { name, form, sentence: sentenceOf(name) });
}
