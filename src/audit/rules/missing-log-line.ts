import { clip } from '../../base/words.js';
import { fixedParts, messagesAmong, messagesInSentence, type QuotedMessage } from '../../prose/quoted-messages.js';
import { FEWEST_WORDS, PLACEHOLDER, Wordings } from '../../prose/wordings.js';
import type { Audited } from '../audited.js';
import { doubtsAmong } from '../doubts.js';
import { type Candidate, candidateAt, outcomeOf, type Rule } from '../finding.js';
import type { CodeText } from '../source/code-text.js';

export const missingLogLine: Rule = {
  kind: 'missing-log-line',
  description: 'The docs quote a log line or message that the source does not have.',
  compares: 'messages',
  async find(audited) {
    const lines = audited.blocks().flatMap((block) => block.lines);
    const messages = [...audited.sentences().flatMap(messagesInSentence), ...messagesAmong(lines)];
    const code = await audited.code();
    const found = messages.flatMap((message) => examine(message, code, audited) ?? []);
    return outcomeOf(found, messages.length);
  },
};

function examine(message: QuotedMessage, code: CodeText, audited: Audited): Candidate | undefined {
  const { text, sentence, logger } = message;
  const parts = fixedParts(text);
  const absent = parts.filter((part) => !code.hasLiteral(part));
  const [phrase] = absent;
  if (!phrase) return undefined;
  const files = new Set(parts.flatMap(runsOfThree).flatMap((run) => code.filesWith(run)));
  const wordings = new Wordings([parts.join(' '), phrase]);
  for (const file of files) wordings.search(file.path, file.text, file.lineOf);
  const alike = wordings.found().flat();
  const [near] = alike;
  // The program fills in a string's placeholders, or puts the line together from several.
  if (files.size > 0 && (!near || alike.some(({ edits, words }) => edits === 0 || PLACEHOLDER.test(words))))
    return undefined;
  // With nothing like it in the code, a message that the docs give no owner is nearly always another program's.
  if (!near && (message.isUnowned || audited.otherTime(sentence))) return undefined;

  const { repo, name } = audited.upstream.subject;
  const isLogged = message.isLogged && (!logger || (repo ?? name).toLowerCase().includes(logger.toLowerCase()));
  const isGone = isLogged && absent.length === parts.length && parts.join(' ').split(' ').length >= FEWEST_WORDS;
  const doubt = code.failures.length > 0 ? 'unread-source' : audited.otherTime(sentence);
  const quote = clip(near?.quote.replace(/^["'`]|["'`]$/g, '') ?? '');
  return candidateAt(sentence, {
    subject: text,
    summary: `The docs quote "${clip(text, 120)}", which the source does not have.`,
    against: near ? audited.cite({ ...near, quote }) : audited.citeAbsence(`no code has "${phrase}"`),
    doubts: doubtsAmong(doubt ?? (!near && !isGone && 'message-in-parts')),
    identity: [parts],
    says: `The program can say "${text}".`,
    has: phrase,
    inSource: near && [
      { file: near.path, contains: fixedParts(quote).find((part) => !text.includes(part)) ?? quote, refutes: true },
    ],
  });
}

/** Only a file that has three of its words in a row is searched for a message. */
function runsOfThree(phrase: string): string[] {
  const words = phrase.split(' ');
  return words.slice(2).map((_, start) => words.slice(start, start + 3).join(' '));
}
