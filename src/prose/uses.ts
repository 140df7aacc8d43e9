import { type Family, familyNamed, type Reference } from '../code/api/text.js';
import { saysRetired } from '../code/deprecation.js';
import { withoutComment } from '../code/search.js';
import { CodeReferences } from './code-references.js';
import { commandsTyped, type OnLine, typedLines, withoutPrompt } from './commands.js';
import { SAYS_DEFAULT } from './stated-value.js';

/** Running text as it was typed, with code in backticks, or the text of a code block. */
export interface Passage {
  /** That of the first line of `text`. */
  line: number;
  text: string;
  /** Only a code block has one, though it may be empty. */
  language?: string;
}

/** A word of running text that may be a name. */
export interface Term extends OnLine {
  /** It is set as code. */
  isMarked: boolean;
  /** The text on either side of it. */
  before: string;
  after: string;
  paragraph: string;
}

/** All that a document may rely on, of any project, with its lines. It takes no knowledge of a human language. */
export interface Uses {
  /** Imports, calls, members and options, in code of a language whose libraries are read. */
  references: { reference: Reference; line: number }[];
  /** What code in any other language calls or takes from something. */
  identifiers: OnLine[];
  /** The words of each command. In `prose`, one may start at any word. */
  commands: { words: OnLine[]; isProse: boolean }[];
  /** The code blocks that may be config. */
  examples: Required<Passage>[];
  terms: Term[];
  /** Quoted text, and the lines of a program's output. */
  quotations: OnLine[];
  links: OnLine[];
  /** Whether the document's own code defines a name. */
  defines(name: string): boolean;
}

const ADDRESS = /https?:\/\/[^\s<>"'`)\]\P{ASCII}]*[\w/]/gu;
const SPAN = /(`+)(.+?)\1(?!`)|<code>(.+?)<\/code>/g;
const NOT_TEXT = new RegExp(`${ADDRESS.source}|\\]\\([^()]*\\)|<\\/?[A-Za-z][^<>]*>`, 'gu');
/** Chinese and Japanese put no space around a name, so only Latin letters continue one. */
const WORD = /(?<![\w\p{sc=Latin}/\\@.-])-{0,2}[A-Za-z]\w*(?:[.-](?:\w+|<\w+>|\*(?=\.)))*(?![\w\p{sc=Latin}])/gu;
/** One that no human language has: it has dashes before it, or a capital, dot or underscore within. */
const LOOKS_LIKE_NAME = /^--|[a-z][A-Z]|\w_\w|[a-z]{2}\.[a-z]{2}|^[A-Z]{4,}$/;
/** What is said of a name ends at the next name, or with the sentence. */
const NEXT_NAME =
  /--[a-z]|[A-Za-z]+_[A-Za-z]|\b[a-z]{2,}[A-Z][a-z]|。|\.\s+(?![Ii]ts? |[Tt]he default|[Dd]efault|[Tt]his |[Bb]y )(?=[A-Z`])|\s[-*] `/;
const FILE_OR_HOST =
  /\.(md|txt|toml|ya?ml|json|ini|conf|cfg|env|lock|log|html?|[jt]sx?|rs|go|py|sh|exe|com|org|net|io|dev)$/;
const ONE_NAME = /^[$@.]?\[?(-{0,2}[A-Za-z_][\w.<>*-]*)\]?(?:\(.*\)|\s?[=:]\s?.*|(?<=-\w[\w-]*) .*)?$/;
const QUOTED = /"([^"]+)"|“([^”]+)”|[「『«„]([^「『«„」』»“"]+)[」』»“"]|\[([^[\]]+)\](?![(:[])/g;
const OTHER_CODE = /^(java|kotlin|kt|scala|groovy|c|cpp|c\+\+|cs|csharp|c#|php|ruby|rb|swift|dart|elixir|lua)$/;
const TAKEN = /(?<=[\w)]\.|->|::|@|\b(?:new|extends|implements) )[A-Za-z]\w*|(?<=^\s*|[=(,] ?)[A-Za-z]\w*(?=\()/g;
const PROMPT = /^\s*(?:>>>|\.\.\.|In \[\d+\]:)(?: |$)/;
const TYPED = /^(\$ [^`]*|[a-z][\w ./=:@-]*\w)$/;
const LOOKS_LIKE: [Family, RegExp][] = [
  ['python', /^\s*(>>> |from [\w.]+ import |def \w+\(|import [\w.]+( as \w+)?$|class \w+.*:$)/m],
  ['go', /^\s*(func [\w(]|package \w+$|\w+(, \w+)* := )/m],
  ['rust', /^\s*((pub )?fn \w+|use \w+::|let mut )/m],
  ['javascript', /^\s*(import .* from ['"]|export (default|const|function)|(const|let) [\w{[].* = |module\.exports)/m],
];

export function usesIn(passages: Passage[]): Uses {
  const code = new CodeReferences();
  const uses: Uses = {
    ...{ references: [], identifiers: [], commands: [], examples: [], terms: [], quotations: [], links: [] },
    defines: (name) => code.defines(name),
  };
  for (const { language, ...passage } of passages) {
    if (language === undefined) inProse(passage, uses, code);
    else inBlock({ ...passage, language }, uses, code);
  }
  return uses;
}

function inBlock(block: Required<Passage>, uses: Uses, code: CodeReferences): void {
  const { line } = block;
  // What a diff takes away is what the writer tells readers not to use.
  const isDiff = /^(diff|patch)\b/.test(block.language);
  const text = isDiff ? block.text.replace(/^(-.*|[+ ])/gm, '') : block.text;
  const language = isDiff ? '' : block.language.toLowerCase();
  const guessed = /^(text|txt|plain(text)?|)$/.test(language)
    ? LOOKS_LIKE.find(([, sign]) => sign.test(text))
    : undefined;
  const family = familyNamed(language) ?? guessed?.[0];
  const lines = text.split('\n');
  if (family) {
    const isSession = lines.some((each) => /^\s*(>>>|In \[\d+\]:) /.test(each));
    const typed = lines.map((each) => (!isSession ? each : PROMPT.test(each) ? each.replace(PROMPT, '') : ''));
    for (const each of code.read(typed.join('\n'), family))
      uses.references.push({ ...each, line: line + each.line - 1 });
    return;
  }
  if (OTHER_CODE.test(language)) {
    for (const [offset, each] of lines.entries()) {
      for (const [name] of withoutComment(each).matchAll(TAKEN))
        uses.identifiers.push({ text: name, line: line + offset });
    }
  }
  uses.examples.push({ line, text, language });
  const commands = typedLines(text, language);
  for (const words of commands.flatMap((each) => commandsTyped(each.text, line + each.offset)))
    uses.commands.push({ words, isProse: false });
  const typed = new Set(commands.map(({ offset }) => offset));
  if (commands.length === 0) return;
  for (const [offset, each] of lines.entries()) {
    if (!typed.has(offset) || /^[A-Z]\w*:? /.test(each))
      uses.quotations.push({ text: each.trim(), line: line + offset });
  }
}

function inProse(passage: Passage, uses: Uses, code: CodeReferences): void {
  const paragraph = passage.text;
  const lines = paragraph.split('\n');
  const headers = /^[\s|:-]+$/.test(lines[1] ?? '') ? (lines[0]?.replace(/^\s*\|/, '').split('|') ?? []) : [];
  const defaults = headers.findIndex((header) => SAYS_DEFAULT.test(header));
  // In plain text, commands stand on lines of their own, and those of one paragraph start alike.
  const [first] = paragraph.trim().split(' ');
  const isTyped = lines.every(
    (each) => !each.trim() || (TYPED.test(each.replace(/\s#.*/, '').trim()) && each.trim().split(' ')[0] === first),
  );
  for (const [offset, typed] of lines.entries()) {
    const line = passage.line + offset;
    for (const [text] of typed.matchAll(ADDRESS)) uses.links.push({ text, line });
    // A line that calls something removed or deprecated does not teach it.
    if (saysRetired(typed.replace(NOT_TEXT, ''))) continue;
    for (const match of typed.matchAll(QUOTED)) uses.quotations.push({ text: match.slice(1).join(''), line });
    // Input methods for Chinese and Japanese also give letters, digits and signs in full width.
    const text = typed.normalize('NFKC').replaceAll('\\_', '_');
    const term = (name: string, start: number, end: number, isMarked: boolean): void => {
      const rest = `${text.slice(end, end + 200)} ${lines[offset + 1]?.slice(0, 100) ?? ''}`;
      const cell = text.replace(/^\s*\|/, '').split('|')[defaults];
      // `name = 5` in backticks sets the name, and says nothing of its default.
      const isSet = isMarked && /[=:]\s?\S|\w \S/.test(text.slice(start, end));
      const after = isSet ? '' : cell ? ` default: ${cell}` : (rest.split(NEXT_NAME)[0] ?? '');
      const before =
        text
          .slice(Math.max(0, start - 200), start)
          .split(NEXT_NAME)
          .at(-1) ?? '';
      if (!FILE_OR_HOST.test(name)) uses.terms.push({ text: name, line, isMarked, before, after, paragraph });
    };
    const bare = text.replace(SPAN, (whole, _marks, inTicks = '', inTags = '', index: number) => {
      const span = `${inTicks}${inTags}`.trim();
      const name = ONE_NAME.exec(span)?.[1];
      if (name) term(name, index, index + whole.length, true);
      else if (span.includes(' ')) {
        uses.quotations.push({ text: span, line });
        for (const words of commandsTyped(span, line)) uses.commands.push({ words, isProse: false });
      }
      if (/\w(\(|::)|^<[A-Z]/.test(span) && !/^[\w-]+ [\w-]/.test(span)) {
        for (const { reference } of code.read(span)) uses.references.push({ reference, line });
      }
      return '`'.padEnd(whole.length);
    });
    const plain = bare.replace(NOT_TEXT, (whole) => '`'.padEnd(whole.length));
    const saysDefault = SAYS_DEFAULT.test(plain);
    for (const { 0: name, index } of plain.matchAll(WORD)) {
      if (LOOKS_LIKE_NAME.test(name) || /\w-\w/.test(name) || saysDefault)
        term(name, index, index + name.length, false);
    }
    const words = (withoutPrompt(plain).match(/[\w./=:@-]*\w|\S/g) ?? []).map((word) => ({ text: word, line }));
    uses.commands.push({ words, isProse: !isTyped });
  }
}
