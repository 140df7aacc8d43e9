import { firstOfEach, groupBy } from '../../base/lists.js';
import { nearest } from '../../base/words.js';
import { referenceKey } from '../../code/api/text.js';
import { isCompound } from '../../code/names.js';
import type { Mention } from '../../prose/mentions.js';
import { type Sentence, spansOf, unmarked } from '../../prose/sentences.js';
import type { Answer, Lookup, Unknown } from './unknown.js';

const ROUTE =
  /(?:\b(?:GET|POST|PUT|PATCH|DELETE) +|\/\/(?:localhost|127\.0\.0\.1):\d+(?=\/(?:api|v\d)\/)|^(?=\/(?:api|v\d)\/))(\/[\w/{}:<>.-]*[\w}>])/g;
const LABEL = /(?<![\w./:@-])((?:[a-z\d-]+\.)+[a-z]+)\/([A-Za-z][\w-]*)(?=$|["']?[:=])/g;
const FILE = /^(?:\S*\/)?([\w-]{5,})(\.(?:toml|ya?ml|json|ini|conf|cfg|lock|log|db|sqlite3?|pid|sock|xml))$/;
const CLASS_PATH = /^[a-z_]\w*(\.[a-z_]\w*)+\.[A-Z][a-z]\w*$/;
/** With these a Python module may have names that it does not write out. */
const MAKES_NAMES = /import \*|def __getattr__|\bglobals\(\)|\bsys\.modules\b|__path__/;

/** A name that is no setting, with the words of it that the code must have. */
interface Use extends Pick<Mention, 'name' | 'sentence' | 'form'> {
  sort: NonNullable<Unknown['sort']>;
  words: string[];
  /** What it is compared with: all the names of its sort, or the members of one object. */
  group?: string;
}

/** The subcommands, routes, labels, files, imports and calls that the docs give as the project's own. */
export async function otherNames(lookup: Lookup): Promise<[Mention, Answer][]> {
  const { audited, code, misspelt } = lookup;
  const { imports, calls } = await inCode(lookup);
  const uses = [...inText(lookup), ...calls];
  const isKnown = ({ sort, name, words }: Use): boolean =>
    sort === 'file' ? code.hasLiteral(name) : words.every((word) => code.has(word));
  const answers = [...groupBy(uses, ({ sort, group = '' }) => sort + group).values()].flatMap((all) => {
    const distinct = firstOfEach(all, ({ name }) => name);
    const known = distinct.filter(isKnown);
    const valid = [...new Set(known.flatMap(({ words }) => words))].map((name) => ({ name }));
    const areOurs = known.length >= 3 && known.length >= distinct.length * 0.8;
    return all.flatMap((use): [Mention, Answer][] => {
      const { sort, name, words, sentence, form } = use;
      // Examples call all sorts of things. The project's own are known by the company that they keep.
      if ((sort === 'call' && !areOurs) || audited.otherTime(sentence)) return [];
      const word = words.find((each) => !code.has(each)) ?? words.at(-1) ?? '';
      const mention = { name, path: [word], form, sentence, siblings: [] };
      // A router joins the parts of a route, so one that the code does not write out is neither right nor wrong.
      const isSeen =
        sort === 'route' ? name.split(/\/[{:<][^/]*/).every((part) => code.hasLiteral(part)) : sort !== 'call';
      if (isKnown(use)) return isSeen ? [[mention, 'known']] : [];
      const slip = sort === 'file' ? slipForFile(use, all.filter(isKnown)) : misspelt(word, valid, sort !== 'command');
      if (!slip && code.has(word)) return [];
      return [[mention, { ...(slip ?? { word, isOurs: areOurs && (sort === 'label' || sort === 'route') }), sort }]];
    });
  });
  return [...answers, ...imports];
}

/** A file's name that is one letter off a name that the code has, and that the docs have far more often. */
function slipForFile({ name, words: [stem = ''] }: Use, known: Use[]): Unknown | undefined {
  const ending = name.slice(stem.length);
  const alike = known.filter(
    (each) => each.name.endsWith(ending) && !/\d/.test(each.name + name) && nearest(name, [each.name], 1),
  );
  const meant = alike[2]?.name;
  return meant
    ? { word: name, isOurs: true, isMisspelt: true, correction: meant, likely: { name: meant, likeness: 1 } }
    : undefined;
}

function inText({ audited, ownership }: Lookup): Use[] {
  const uses: Use[] = [];
  const search = (text: string, sentence: Sentence, form: Use['form']): void => {
    if (!text.includes('/')) return;
    for (const [, name = ''] of text.matchAll(ROUTE)) {
      const words = name.split('/').filter((part) => /^[a-z][a-zA-Z_-]+$/.test(part));
      if (words.length > 0) uses.push({ sort: 'route', name, words, sentence, form });
    }
    for (const [name, domain = '', word = ''] of text.matchAll(LABEL)) {
      const isOwn = domain.split('.').some((part) => ownership.isOwn(part));
      if (isOwn && isCompound(word)) uses.push({ sort: 'label', name, words: [word], sentence, form });
    }
  };
  for (const sentence of audited.sentences()) {
    const spans = spansOf(sentence.text);
    for (const { code } of spans) {
      search(code, sentence, 'prose');
      const [, stem, ending] = FILE.exec(code) ?? [];
      if (stem) uses.push({ sort: 'file', name: stem + ending, words: [stem], sentence, form: 'prose' });
    }
    if (spans.length === 0 && /^[A-Z]+ \//.test(sentence.text)) search(unmarked(sentence.text), sentence, 'prose');
  }
  for (const sentence of audited.blocks().flatMap(({ lines }) => lines)) search(sentence.text, sentence, 'shown');
  for (const { program = '', name, sentence, form } of audited.onPages().flatMap(({ subcommands }) => subcommands)) {
    if (/^[a-z][a-z-]+[a-z]$/.test(name) && ownership.isOwn(program))
      uses.push({ sort: 'command', name: `${program} ${name}`, words: [name], sentence, form });
  }
  return uses;
}

/** What examples take from the project's own packages or call on other things, and the Python classes that the text names in full. */
async function inCode({ audited, code }: Lookup): Promise<{ imports: [Mention, Answer][]; calls: Use[] }> {
  const [modules, paths] = [await audited.modules(), await audited.paths()];
  const texts = new Map(code.files.map(({ path, text }) => [path, text]));
  /** Follows a dotted path from a package through its modules, up to the first name that one of them must have. */
  const inPython = (folder: string, [word, ...rest]: string[]): Answer => {
    if (!word) return 'known';
    if (modules.python(`${folder}/${word}`) || paths.has(`${folder}/${word}`))
      return inPython(`${folder}/${word}`, rest);
    const text = texts.get(`${folder}/__init__.py`) ?? texts.get(`${folder}.py`);
    if (text === undefined || word.startsWith('__')) return undefined;
    if (new RegExp(`(?<![\\w.])${word}\\b`).test(text.replace(/""".*?"""/gs, ''))) return 'known';
    const mayBeBuilt = ['py', 'pyi', 'pyx', 'c', 'rs'].some((ending) => !paths.lacks(`${folder}/${word}.${ending}`));
    return mayBeBuilt || MAKES_NAMES.test(text) ? undefined : { word, isOurs: true, isClosed: true, sort: 'import' };
  };

  const [imports, calls] = [[] as [Mention, Answer][], [] as Use[]];
  for (const { reference, sentence } of audited.onPages().flatMap(({ references }) => references)) {
    const { family, module, steps } = reference;
    const path = steps.map(({ name }) => name);
    const word = path.at(-1) ?? '';
    const own = family && module ? modules.packageOf(module, family) : undefined;
    if (!/^\w+$/.test(word) || /(^|_)name$/.test(word) || (module && !own)) continue;
    const mention = { name: word, path: [word], form: 'shown' as const, sentence, siblings: [] };
    const inModule = own && family === 'python' ? inPython(own.folder, path) : undefined;
    if (inModule && (inModule === 'known' ? code.has(word) : inModule.word === word))
      imports.push([{ ...mention, name: [module, ...path].join('.') }, inModule]);
    else if (own && family !== 'python' && steps.length === 1 && !sentence.text.includes(`.${word}`))
      imports.push([mention, code.has(word) ? 'known' : { word, isOurs: true, sort: 'import' }]);
    else if (steps.length > 1 && isCompound(word) && typeof inModule !== 'object')
      calls.push({ ...mention, sort: 'call', words: [word], group: referenceKey({ steps: steps.slice(0, -1) }) });
  }
  for (const mention of audited.mentions().filter(({ name, form }) => form !== 'shown' && CLASS_PATH.test(name))) {
    const [module = '', ...path] = mention.path;
    const own = modules.packageOf(module, 'python');
    const answer = own && !code.hasLiteral(mention.name) && inPython(own.folder, path);
    if (answer && answer !== 'known') imports.push([mention, answer]);
  }
  return { imports, calls };
}
