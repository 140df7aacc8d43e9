import { remembered } from '../base/once.js';
import type { Reference } from '../code/api/text.js';
import type { Programs } from '../fate/programs.js';
import type { Page, Section } from '../formats/markup/page.js';
import { ANY, kindOfName, plainKey } from '../settings/setting.js';
import { argumentsIn, commandsTyped, type OnLine, ownProgramIn, programIn, RUNS_IMAGE } from './commands.js';
import { exampleKeys } from './examples.js';
import { asSentence, type CitedBlock, proseOf, type Sentence, spansOf } from './sentences.js';
import { NAME, namesInCell, namesInDefinition, namesInHeading, namesInItem } from './terms.js';
import { usesIn } from './uses.js';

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

type Noted = Omit<Mention, 'siblings' | 'path'> & { path?: string[] };

const SPAN = new RegExp(String.raw`^[$.~]?(${NAME})(?:\(.*\)| ?[=:] ?\S+)?$`);
/** A method with its arguments is code, though nobody marked it so. */
const CALL = /(?<=\.)[a-z]+(?:[A-Z]|_[a-z])\w+(?=\()/g;

export function pathOf(name: string): string[] {
  return plainKey(name.replace(/^--?/, '').replace(' ', '.')).split('.');
}

/** The names on a page. Its code is read as a guide's is, and its tables, lists and headings tell what it defines. */
export class Mentions {
  readonly names: Mention[];
  /** The first word after a program, where it may be a subcommand. */
  readonly subcommands: Noted[] = [];
  /** What its code takes from something that the page does not define itself. */
  readonly references: { reference: Reference; sentence: Sentence }[];
  readonly #groups = new Map<string, Mention[]>();
  readonly #places: Map<Section, number>;

  constructor(
    page: Page,
    sentences: Sentence[],
    blocks: CitedBlock[],
    private readonly programs: Programs,
  ) {
    this.#places = new Map(page.sections.map((section, index) => [section, index]));
    const above: Section[] = [];
    for (const section of page.sections) {
      while ((above.at(-1)?.level ?? -1) >= section.level) above.pop();
      const sentence = asSentence({ page, section, place: 0 }, section.heading, section.line);
      for (const name of namesInHeading(section))
        this.#note(`under ${above.at(-1)?.heading}`, { name, form: 'defined', sentence });
      above.push(section);
    }
    this.references = this.#inBlocks(page, blocks);
    for (const sentence of sentences) this.#inSentence(sentence);
    this.names = [...this.#groups.values()].flat();
  }

  #inBlocks(page: Page, blocks: CitedBlock[]): Mentions['references'] {
    // A built page has no numbers of lines, so those of all its blocks are counted in one row.
    const lines: Sentence[] = [];
    const passages = blocks.map(({ block, lines: own }) => {
      for (const { path, value, isCommentedOut, offset } of exampleKeys(block)) {
        const [name, sentence] = [path.findLast((segment) => segment !== ANY), own[offset] as Sentence];
        if (name && !isCommentedOut)
          this.#note(this.#blockOf(sentence), { name, path, value, form: 'shown', sentence });
      }
      for (const each of own) lines.push(each);
      return { line: lines.length - own.length, text: block.text, language: block.language ?? '' };
    });
    const at = (line: number): Sentence => lines[line] as Sentence;
    const { commands, references, identifiers, defines } = usesIn(passages);
    for (const { words } of commands) this.#inCommand(words, 'shown', at);
    const lastOf = ({ reference }: (typeof references)[number]): string => reference.steps.at(-1)?.name ?? '';
    const given = new Set(references.filter((each) => each.reference.steps.at(-1)?.as !== 'member').map(lastOf));
    return [
      ...references.filter((each) => !given.has(lastOf(each)) && !defines(lastOf(each))),
      // Code in other languages is not followed, so all that a page takes there counts as members of one thing.
      ...identifiers.map(({ text, line }) => {
        return { line, reference: { steps: [page.path, text].map((name) => ({ name, as: 'member' as const })) } };
      }),
    ].map(({ reference, line }) => ({ reference, sentence: at(line) }));
  }

  #inSentence(sentence: Sentence): void {
    const { text, paragraph, cell, section, place } = sentence;
    const isTerm = section.definitions?.some(({ start, terms }) => start <= place && place < start + terms.length);
    const inText = (): string[] =>
      isTerm ? namesInDefinition(section, place).filter((name) => text.includes(name)) : namesInItem(text);
    const isFirst = paragraph.startsWith(text);
    const defined = !isFirst ? [] : !cell ? inText() : cell.column === 0 ? namesInCell(cell.row.cells[0]) : [];
    const list = `list ${this.#places.get(section)} ${cell ? place : ''}`;
    for (const name of defined) this.#note(list, { name, form: 'defined', sentence });
    if (defined.length > 0 && (cell || isTerm)) return;

    for (const [name] of proseOf(text).matchAll(CALL)) this.#note('prose', { name, form: 'prose', sentence });
    for (const { code } of spansOf(text)) {
      const name = SPAN.exec(code)?.[1];
      if (name && !defined.includes(name)) this.#note('prose', { name, form: 'prose', sentence });
      if (!name) for (const words of commandsTyped(code, 0)) this.#inCommand(words, 'prose', () => sentence);
    }
  }

  #inCommand(words: OnLine[], form: Mention['form'], at: (line: number) => Sentence): void {
    const [first, own] = [programIn(words), ownProgramIn(words, this.programs)];
    const group = form === 'prose' ? form : this.#blockOf(at(words[0]?.line ?? 0));
    for (const { text, line } of first < 0 ? words : words.slice(0, first)) {
      const name = /^[A-Z][A-Z\d_]*(?==)/.exec(text)?.[0];
      if (name) this.#note(group, { name, form, sentence: at(line) });
    }
    const typed = words[own < 0 ? first : own]?.text;
    // What follows a program that only runs others, even the project's own, is not for that program.
    if (typed === undefined || (own >= 0 && own < first) || (first > 0 && typed.startsWith('-'))) return;
    const file = /^\[?-/.test(typed) ? undefined : typed.replace(/^.*[/\\]|\.exe$|[@:].*/g, '');
    const program = own < 0 || this.programs.isOwn(file ?? '') ? file : this.programs.names[0];
    const all = argumentsIn(words.slice(Math.max(own, first) + Number(file !== undefined)));
    const subcommand = all[0]?.kind === 'subcommand' ? all[0].text : undefined;
    // What follows an image may be any command that the image has.
    if (subcommand && own > first + 1 && RUNS_IMAGE.test(words[first]?.text ?? '')) return;
    if (all[0] && subcommand) this.subcommands.push({ name: subcommand, program, form, sentence: at(all[0].line) });
    for (const { kind, text: name, line, value, isLoose, mayBePassedOn } of all) {
      if (kind !== 'flag' || mayBePassedOn || !/^--.+\w$/.test(name)) continue;
      const sentence = at(line);
      this.#note(`${group} ${program ?? ''}`.trim(), { name, form, program, subcommand, value, isLoose, sentence });
    }
  }

  #blockOf({ section, place }: Sentence): string {
    return `block ${this.#places.get(section)} ${place}`;
  }

  #note(group: string, { name, path = pathOf(name), ...rest }: Noted): void {
    const key = `${group} ${kindOfName(name)}`;
    const siblings = remembered(this.#groups, key, () => []);
    siblings.push({ name, path, siblings, ...rest });
  }
}
