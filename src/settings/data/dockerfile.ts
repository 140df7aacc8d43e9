import { posix } from 'node:path';
import { plainValue } from '../../base/value.js';
import { clip } from '../../base/words.js';
import { kindOfPath } from '../../code/paths.js';
import { lineFinder } from '../../formats/lines.js';
import { Collected } from '../collected.js';
import type { Project } from '../project.js';
import type { Citation, Default, Setting } from '../setting.js';
import { isOwnVariable } from '../variables.js';

/** An image for working on the project, or one that the shipped image is built from. */
const NOT_SHIPPED =
  /(^|[/._-])(dev(el\w*)?|tests?|e2e|ci|cicd|builder|base|debug|docs?|lint|nightly|local|frontend|j2|\w*ignore)($|[/._-])/i;
const IMAGE_FOLDER = /^((build|deploy\w*|packag\w*|dist\w*|docker\w*|containers?|images?|release|ops)(-images?)?\/)*$/i;
/** These set up the system or a language's tools, and not the program. */
const OF_THE_TOOLS =
  /^(DEBIAN_|LD_|PIP_|POETRY_|UV_|NPM_|YARN_|PNPM_|CGO_|RUSTUP_|GEM_|BUNDLE_|S6_|VIRTUAL_ENV|MALLOC_|JAVA_HOME|GPG_KEY)/;
const OF_THE_BUILD =
  /(^|_)(VERSION(_STRING)?|RELEASE|TAG|REVISION|COMMIT|SHA\d*|CHECKSUM|BUILD_?(DATE|ID|NUMBER|TIME)?)$/;
const INSTRUCTION = /^[ \t]*([a-z]+)[ \t]((?:.*\\[ \t]*\n(?:[ \t]*(?:#.*)?\n)*)*.*)/gim;
const HEREDOC = /<<-?["']?(\w+)["']?.*\n[\s\S]*?^\s*\1$/gm;
const WORD = String.raw`(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|\$\{[^}]*\}|[^\s"'\\])`;
const PAIR = new RegExp(String.raw`(?<!\S)(\w+)=(${WORD}*)`, 'g');

type Stage = Map<string, { text: string; citation: Citation }>;

/** What the project's own image sets: its variables, and its `CMD` and `ENTRYPOINT` under those keys. */
export async function read(project: Project): Promise<Setting[]> {
  const likely = project.likely((path) => rankOf(path) !== undefined);
  const best = Math.min(...likely.map(({ path }) => rankOf(path) ?? 0));
  const found = new Collected();
  // Images that differ only in their system, such as Alpine and Debian, rank alike.
  for (const file of likely.filter(({ path }) => project.isNamed || rankOf(path) === best)) {
    for (const [key, { text, citation }] of shippedStage(file.path, await project.text(file))) {
      if (!isOwnVariable(key) || OF_THE_TOOLS.test(key)) continue;
      const followsRelease = OF_THE_BUILD.test(key) || undefined;
      found.add({ key, default: defaultOf(text), isOfImage: true, followsRelease, citation });
    }
  }
  return found.list();
}

/** The lower, the more likely it is the shipped image's. */
function rankOf(path: string): number | undefined {
  const [folder, name] = [path.replace(/[^/]+$/, ''), posix.basename(path)];
  const isOfOneImage = kindOfPath(path) === 'shipped' && /^(docker|containers?)\/[^/]+\/$/.test(folder);
  if (NOT_SHIPPED.test(path) || !(IMAGE_FOLDER.test(folder) || isOfOneImage)) return undefined;
  const isPlain = /^(docker|container)file$/i.test(name);
  return 3 * folder.split('/').length + (/release|prod/i.test(name) ? 0 : isPlain ? 1 : 2);
}

function defaultOf(text: string): Default {
  if (/\$[{\w]/.test(text)) return { kind: 'unknown', reason: 'it is given when the image is built', written: text };
  return text === '' ? { kind: 'none' } : { kind: 'value', value: plainValue(text) };
}

/** What the shipped stage sets or takes over. That is the one named for a release, or else the last that has a command. */
function shippedStage(path: string, whole: string): Stage {
  const text = whole.replace(HEREDOC, (script) => script.replace(/./g, ' '));
  const lineAt = lineFinder(text);
  const stages = new Map<string, Stage>();
  const args = new Map<string, string>();
  let stage: Stage = new Map();
  const expanded = (value: string): string =>
    value.replace(
      /'([^']*)'|\\(.)|"|\$(?:(\w+)|\{(\w+)(?::?-([^}]*))?\})/g,
      (all, quoted, escaped, bare, braced, fallback) => {
        const name: string | undefined = bare ?? braced;
        return name ? (stage.get(name)?.text ?? args.get(name) ?? fallback ?? all) : (quoted ?? escaped ?? '');
      },
    );

  for (const { 0: all, 1: word = '', 2: written = '', index } of text.matchAll(INSTRUCTION)) {
    const keyword = word.toUpperCase();
    const rest = written.replace(/^[ \t]*#.*|\\[ \t]*$/gm, (blank) => ' '.repeat(blank.length));
    const cite = (at: number, quote: string): Citation => ({
      path,
      line: lineAt(index + all.length - written.length + at),
      quote: clip(quote),
    });
    const words = rest.trim().split(/\s+/);
    if (keyword === 'FROM') {
      const [base = '', , name = ''] = words.filter((each) => !each.startsWith('--'));
      stage = new Map(stages.get(expanded(base).toLowerCase()));
      stages.set(name.toLowerCase() || String(stages.size), stage);
    } else if (keyword === 'CMD' || keyword === 'ENTRYPOINT') {
      const listed = /^\s*\[/.test(rest) ? rest.match(/(?<=[[,]\s*")(?:\\.|[^"\\])*(?=")/g) : words;
      stage.set(keyword, { text: (listed ?? []).join(' '), citation: cite(0, `${keyword} ${words.join(' ')}`) });
    } else if (keyword === 'ENV' && !words[0]?.includes('=')) {
      const [name = '', ...value] = words;
      stage.set(name, { text: expanded(value.join(' ')), citation: cite(0, `ENV ${words.join(' ')}`) });
    } else if (keyword === 'ENV' || keyword === 'ARG') {
      for (const { 0: pair, 1: name = '', 2: value = '', index: at } of rest.matchAll(PAIR)) {
        if (keyword === 'ARG') args.set(name, expanded(value));
        else stage.set(name, { text: expanded(value), citation: cite(at, `ENV ${pair}`) });
      }
    }
  }
  const runnable = [...stages].filter(
    ([name, its]) => !NOT_SHIPPED.test(name) && (its.has('CMD') || its.has('ENTRYPOINT')),
  );
  return (runnable.find(([name]) => /^(release|prod(uction)?|final)$/.test(name)) ?? runnable.at(-1))?.[1] ?? stage;
}
