import { proseOf, type Sentence, spansOf } from './sentences.js';

/** A message of the program, as the docs quote it. */
export interface QuotedMessage {
  text: string;
  sentence: Sentence;
  /** The docs say in so many words that the program logs it. */
  isLogged: boolean;
  /** The docs only call it an error or a warning, and do not say who gives it. */
  isUnowned: boolean;
  /** Who logs it, where the docs give a name. */
  logger?: string;
}

const LOGS =
  /\b(logs|logged|log (line|message|entry)|logs? (shows?|says?|has|contains?|reads?))( (a|an|the|line|message|warning|error|as|is))*:? $/i;
/** "The server logs" is this program, but a bare name before "logs", as in "nginx logs", may be another. */
const OTHER_LOGGER =
  /(?<!\b(?:the|an?|each|its|your) )\b(?!(?:it|we|and|then|also|the|that|which) )([\w-]+) logs(?::| (?:shows?|says?|contains?|reads?):?)? $/i;
const SAYS = /\b(warns?|warning|errors?|prints?|printed|emits?|reports?|fails? with|says?)\b[\w ]{0,20}:? \(?$/i;
const GIVES = /\b(warns?|prints?|emits?|fails? with)\b/i;
const COLUMN = /\b(log|message|error|warning|symptom)s?\b/i;
const LEVEL = /^(?:[\d:TZ.[\] -]{8,})?\[?(?:WARN(?:ING)?|ERROR|INFO|DEBUG)\]?:? +/;

/** The parts of a message that the source must hold as they are: not placeholders, quoted names, numbers or paths. */
export function fixedParts(message: string): string[] {
  return message
    .replace(LEVEL, '')
    .split(/<[^>]*>|\{[^}]*\}|\.\.\.|(?<!\w)'[^']*'|"[^"]*"|`[^`]*`|\S*[=/\\\d$]\S*|[:;,.] |[()[\]—–]| - /)
    .map((part) => part.replace(/^\W+|\W+$/g, ''))
    .filter((part) => part.includes(' '));
}

function isMessage(text: string): boolean {
  const isCommand = /(^| )--?[a-z]|^\$ |[|&;{}=] | = /.test(text.replace(/; /g, ', '));
  return !isCommand && fixedParts(text).join(' ').split(' ').length >= 3;
}

export function messagesInSentence(sentence: Sentence): QuotedMessage[] {
  const { text, cell } = sentence;
  const header = cell?.table.headers[cell.column] ?? '';
  return spansOf(text).flatMap(({ code, index }) => {
    const before = proseOf(text).slice(Math.max(0, index - 60), index);
    const isLogged = LOGS.test(before) || (index === 0 && /\blog/i.test(header));
    const isQuoted = isLogged || SAYS.test(before) || (index === 0 && COLUMN.test(header));
    const message = code.replace(/^"(.*)"$/, '$1');
    if (!isQuoted || !isMessage(message)) return [];
    const isUnowned = !isLogged && !GIVES.test(before);
    return { text: message, sentence, isLogged, isUnowned, logger: OTHER_LOGGER.exec(before)?.[1] };
  });
}

/** Those lines of code blocks that start with a log level. */
export function messagesAmong(lines: Sentence[]): QuotedMessage[] {
  return lines
    .filter(({ text }) => LEVEL.test(text) && fixedParts(text).join(' ').split(' ').length >= 3)
    .map((sentence) => ({ text: sentence.text.replace(LEVEL, '').trim(), isLogged: false, isUnowned: true, sentence }));
}
