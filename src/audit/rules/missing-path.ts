import { posix } from 'node:path';
import ignore from 'ignore';
import { languageOf } from '../../formats/code/languages.js';
import { citeSentence, placeOf, proseOf, type Sentence, spansOf } from '../../prose/sentences.js';
import type { Audited } from '../audited.js';
import type { Candidate } from '../finding.js';
import { outcomeOf, type Rule } from '../rule.js';

const PATH = /^(?:\.\/)?([\w.-]+(?:\/[\w.-]+)+)\/?(?::[\w:-]+|#L\d+)?$/;
const PLACEHOLDER = /(^|\/)(my|your|foo|bar|example|sample|some|new[_-]|xxx)[^/]*$|\.\.|YYYY/i;
/** Words with which a text names a path that need not be there. */
const NOT_THERE =
  /\b(add|adds|create[sd]?|new|write[s]?|generate[sd]?|generating|output|place|put|save|copy|move|migrate|rename|remove|delete|publish|will|would|should|planned|proposed|future|yet|not|no|never|missing|ignored|if|when|once|optional|example|e\.g|such as|your)\b/i;

export const missingPath: Rule = {
  kind: 'missing-path',
  description: 'The docs name a source path that the version does not have.',
  compares: 'paths',
  async find(audited) {
    const { upstream, version } = audited;
    const files = [...(await upstream.repository.tree(version.commit)).keys()];
    // Submodules and links are no files, but paths lead through them.
    const listing = await upstream.repository.git(['ls-tree', '-r', '-t', '-z', '--full-tree', version.commit]);
    const entries = [...listing.matchAll(/(?:^|\0)(\d+) [^\t]+\t([^\0]+)/g)].map(([, mode, path = '']) => ({
      mode,
      path,
    }));
    const paths = new Set(entries.map(({ path }) => path));
    const tails = new Set(
      [...paths].flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(index + 1))),
    );
    const elsewhere = entries
      .filter(({ mode }) => mode === '160000' || mode === '120000')
      .map(({ path }) => `${path}/`);
    const isIgnored = await ignoredPaths(audited);
    const isAbsent = (path: string): boolean =>
      !paths.has(path) && !tails.has(path) && !elsewhere.some((each) => path.startsWith(each));

    const written = audited.sentences().flatMap((sentence) =>
      spansOf(sentence.text).flatMap(({ code }) => {
        const path = PATH.exec(code)?.[1];
        return path && paths.has(path.split('/', 1)[0] ?? '') && !PLACEHOLDER.test(path) ? [{ path, sentence }] : [];
      }),
    );
    const named = written.filter(({ path }) => isAbsent(path) && !isIgnored(path));
    const removed = await removals(audited, [...new Set(named.map(({ path }) => path))]);
    const configured = await namedInConfig(
      audited,
      named.map(({ path }) => path),
    );
    const found = named.map(({ path, sentence }): Candidate => {
      const removal = removed.find((each) => each.path === path || each.path.startsWith(`${path}/`));
      const namesakes = files.filter((file) => file.endsWith(`/${posix.basename(path)}`));
      const isSpecific = languageOf(path) !== undefined || path.split('/').length > 3;
      const isPlausible = removal !== undefined || (isSpecific && paths.has(posix.dirname(path)));
      const history = removal ? `; ${removal.commit.slice(0, 8)} removed it` : '';
      return {
        subject: path,
        summary: `The docs name ${path}, which this version does not have.`,
        docs: citeSentence(sentence),
        against: audited.citeAbsence(
          `no such path${history}${namesakes.length === 1 ? `; there is ${namesakes[0]}` : ''}`,
          removal?.commit,
        ),
        commit: removal?.commit,
        doubt:
          audited.otherTime(sentence) ??
          hedge(sentence) ??
          (configured.has(path) ? "the repository's own configuration names it too" : undefined) ??
          (isPlausible ? undefined : "it may be a path in the reader's own project"),
        identity: [path],
        claim: {
          says: `The source has ${path}.`,
          docs: [{ ...placeOf(sentence), contains: path }],
          against: [{ file: path }],
        },
      };
    });
    return outcomeOf(found, written.length);
  },
};

function hedge({ text, cell, previous = '', section }: Sentence): string | undefined {
  const around = [text, previous.endsWith(':') ? previous : '', ...(cell?.row.cells.map((each) => each.text) ?? [])];
  const isHedged =
    around.some((each) => NOT_THERE.test(proseOf(each))) || /\b(example|tutorial)/i.test(section.heading);
  return isHedged ? 'the text may name a path that is yet to be made, or is not there' : undefined;
}

/** The paths that a labeller, an owners file or a workflow names, which the docs may only be describing. */
async function namedInConfig(
  { upstream: { repository, source }, version }: Audited,
  paths: string[],
): Promise<Set<string>> {
  const entries =
    paths.length > 0 ? await repository.files(version.commit, '.github/**/{*.yml,*.yaml,CODEOWNERS}') : [];
  const files = await Promise.all(entries.map((entry) => source.files.open(entry)));
  return new Set(paths.filter((path) => files.some(({ text }) => text.includes(path))));
}

/** Build output and local files, which the docs may well name. */
async function ignoredPaths({
  upstream: { repository, source },
  version,
}: Audited): Promise<(path: string) => boolean> {
  const lists = await Promise.all(
    (await repository.files(version.commit, '**/.gitignore')).map((entry) => source.files.open(entry)),
  );
  // The patterns of a deeper file win, as they do in git.
  const rules = lists
    .map(({ path, text }) => ({
      folder: path.slice(0, -'.gitignore'.length),
      patterns: ignore({ ignorecase: false }).add(text),
    }))
    .sort((a, b) => b.folder.length - a.folder.length);
  const isIgnored = (path: string): boolean =>
    rules
      .filter(({ folder }) => path.startsWith(folder) && ignore.isPathValid(path.slice(folder.length)))
      .map(({ folder, patterns }) => patterns.test(path.slice(folder.length)))
      .find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
  // The docs do not say whether a path is a file or a folder.
  return (path) => isIgnored(path) || isIgnored(`${path}/`);
}

/** The commits that deleted files at or below these paths, newest first. */
async function removals({ upstream, version }: Audited, paths: string[]): Promise<{ path: string; commit: string }[]> {
  if (paths.length === 0) return [];
  const args = ['log', '--format=%x01%H', '--name-only', '--no-renames', '--diff-filter=D', '--stdin'];
  const log = await upstream.repository.git(args, { input: [version.commit, '--', ...paths, ''].join('\n') });
  return log.split('\x01').flatMap((entry) => {
    const [commit = '', ...deleted] = entry.split('\n').filter(Boolean);
    return deleted.map((path) => ({ path, commit }));
  });
}
