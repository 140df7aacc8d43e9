import { posix } from 'node:path';
import { isCode } from '../../code/paths.js';
import { proseOf, type Sentence, spansOf } from '../../prose/sentences.js';
import { doubtsAmong } from '../doubts.js';
import { type Candidate, candidateAt, mendIn, outcomeOf, type Rule } from '../finding.js';
import { partOf } from '../source/code-text.js';

const PATH = /^(?:\.\/)?([\w.-]+(?:\/[\w.-]+)+)\/?(?::[\w:-]+|#L\d+)?$/;
const PLACEHOLDER = /(^|\/)(my|your|foo|bar|example|sample|some|new[_-]|xxx)[^/]*$|\.\.|YYYY/i;
const CONFIG = '.github/**/{*.yml,*.yaml,CODEOWNERS}';
/** Words with which a text names a path that need not be there. */
const NOT_THERE =
  /\b(add|adds|create[sd]?|new|write[s]?|implement|generate[sd]?|generating|output|place|put|save|copy|move|migrate|rename|remove|delete|publish|will|would|should|planned|proposed|future|yet|not|no|never|missing|ignored|if|when|once|optional|example|e\.g|such as|your)\b/i;

export const missingPath: Rule = {
  kind: 'missing-path',
  description: 'The docs name a source path that the version does not have.',
  compares: 'paths',
  async find(audited) {
    const paths = await audited.paths();
    const written = audited.sentences().flatMap((sentence) =>
      spansOf(sentence.text).flatMap(({ code }) => {
        const path = PATH.exec(code)?.[1];
        return path && paths.has(path.split('/', 1)[0] ?? '') && !PLACEHOLDER.test(path) ? [{ path, sentence }] : [];
      }),
    );
    const found: Candidate[] = [];
    for (const { path, sentence } of written) {
      if (!paths.lacks(path) || audited.otherTime(sentence)) continue;
      const { commit, namesake, meant, against } = await paths.absenceOf(path, 'path');
      const isSpecific = isCode(path) || path.split('/').length > 3;
      // Otherwise it is most likely a path in the reader's own project, or an address.
      if (!commit && !(isSpecific && paths.has(posix.dirname(path)))) continue;
      if (isReadersOwn(path, sentence) && (!commit || partOf(path) === 'unshipped')) continue;
      if (!commit && !namesake && introducesCode(sentence)) continue;
      // The docs may only be describing a labeller, an owners file or a workflow.
      const isConfigured = (await audited.textsOf(CONFIG)).some(({ text }) => text.includes(path));
      found.push(
        candidateAt(sentence, {
          subject: path,
          summary: `The docs name ${path}, which this version does not have.`,
          against,
          commit,
          doubts: doubtsAmong(mayNotExist(sentence) ? 'path-to-make' : isConfigured && 'path-in-config'),
          mend: commit && meant ? mendIn(sentence, path, meant) : undefined,
          says: `The source has ${path}.`,
          inSource: [{ file: path }],
        }),
      );
    }
    return outcomeOf(found, written.length);
  },
};

/** Tutorials put a file's name above its text, and have their reader write tests. */
function isReadersOwn(path: string, { text, section, place }: Sentence): boolean {
  const isCaption = section.blocks[place + 1]?.kind === 'code' && !/\w+ \w+/.test(proseOf(text));
  return isCaption || text.includes(`./${path}`) || (partOf(path) === 'unshipped' && path.split('/').length === 2);
}

/** A file that never was, and whose text follows, is an example for the reader to write. */
function introducesCode({ text, section, place }: Sentence): boolean {
  return text.endsWith(':') && section.blocks[place + 1]?.kind === 'code';
}

function mayNotExist({ text, cell, previous = '', section }: Sentence): boolean {
  const around = [text, previous.endsWith(':') ? previous : '', ...(cell?.row.cells.map((each) => each.text) ?? [])];
  return around.some((each) => NOT_THERE.test(proseOf(each))) || /\b(example|tutorial)/i.test(section.heading);
}
