import * as builtin from '../../builtins.js';
import type { Language } from '../../language.js';
import { splitAtMargin } from '../../split.js';
import { orElse } from '../../unset.js';
import { integerValue, isNil, isZero, NIL, textValue, UNKNOWN, wordValue } from '../../values.js';
import { LAYOUT, modules } from './crates.js';
import { outline } from './outline.js';
import { CONTINUATION, it, statements } from './syntax.js';

/** What `Default::default()` gives depends on the type around it, which unwrapping would lose. */
const wrap: builtin.Builtin = ([first]) => (first?.kind === 'unknown' && first.isZero ? UNKNOWN : first);

/** `map` and its kin, on a list or on an option. Nothing stays nothing. */
const map: builtin.Builtin = (given, call, run) => {
  const [whole, work] = given;
  if (!whole || isNil(whole) || /\.(from|to_string|to_owned|into)$/.test(work?.path ?? '')) return whole;
  return whole.kind === 'literal' && work?.kind === 'function'
    ? run.evaluator.apply(work, [whole], run)
    : builtin.mapItems(given, call, run);
};

const orCall: builtin.Builtin = ([first = UNKNOWN, work], _, run) =>
  orElse('??', first, () => (work?.kind === 'function' ? run.evaluator.apply(work, [UNKNOWN], run) : UNKNOWN), run);

export const rust: Language = {
  name: 'rust',
  paths: /\.rs$/,
  statements,
  term: it.term,
  body: 'fn f() …',
  split: (text) => splitAtMargin(text, LAYOUT),
  defining: (name) => new RegExp(String.raw`\bfn\s+(r#)?${name}\b|\b${name}\s*[:=](?![:=])|[{,]\s*${name}\s*[,}]`, 'g'),
  modules,
  types: [
    [/^bool$/, 'boolean'],
    [/^[iu](\d+|size)$/, 'integer'],
    [/^f\d+$/, 'number'],
    [/^(String|str|PathBuf|OsString)$/, 'string'],
    [/^(char|Path|NonZero\w*|Ip(v[46])?Addr|SocketAddr(V[46])?|Url)$/, 'scalar'],
    [/^Option$/, 'optional'],
    [/^(\[\]|Vec|VecDeque|(Fx|A)?HashSet|BTreeSet|IndexSet)$/, 'list'],
    [/^((Fx|A)?HashMap|BTreeMap|IndexMap)$/, 'map'],
    [/^(Box|Arc|Rc|Cow|Result|Lazy(Lock)?)$/, 'same'],
  ],
  zero: 'default',
  builtins: [
    [/^(Some|Ok)$|(^|\.)(Box|Arc|Rc|Path|NonZero\w*|Atomic\w+)\.new(_unchecked)?$|(^|\.)Cow\.(Borrowed|Owned)$/, wrap],
    [/^Err$/, () => NIL],
    [/(^|\.)(String|PathBuf|OsString|Vec|Box|Arc|Rc|Cow|[iuf]\d+|usize)\.from$/, builtin.only],
    [
      /^#(to_(string|owned|vec|path_buf)|into(_string)?|clone|unwrap|expect|as_(str|ref|deref)|ok|parse)$/,
      builtin.same,
    ],
    [/^#(iter|into_iter|copied|cloned|collect)$/, builtin.same],
    [/(^|\.)Default\.default$/, () => ({ kind: 'unknown', isZero: true })],
    [/(^|\.)(String|PathBuf)\.(new|default)$/, () => textValue('')],
    [/(^|\.)(Vec|VecDeque|\w*Set)\.(new|default)$/, () => ({ kind: 'list', items: [] })],
    [/Map\.(new|default)$/, () => ({ kind: 'record', fields: new Map() })],
    [/^bool\.default$/, () => wordValue(false)],
    [/^[iuf](\d+|size)\.default$/, () => integerValue(0)],
    [
      /(^|\.)Lazy(Lock)?\.new$/,
      ([work], _, run) => (work?.kind === 'function' ? run.evaluator.apply(work, []) : undefined),
    ],
    [/(^|\.)Duration\.new$/, builtin.duration('s', 'ns')],
    [/(^|\.)(Duration|TimeDelta)\.\w+$/, builtin.durationByName],
    [/^format!$/, builtin.format(/\{\}/g, /[{}]/)],
    [/^#(map|and_then)$/, map],
    [/^#filter$/, ([first]) => (isNil(first) ? first : undefined)],
    [/^#(unwrap_or|or)$/, builtin.firstSet('??')],
    [/^#(unwrap_or_else|or_else)$/, orCall],
    [
      /^#is_empty$/,
      ([first]) => (first?.kind === 'literal' || first?.kind === 'list' ? wordValue(isZero(first)) : undefined),
    ],
    [/^#to_(ascii_)?uppercase$/, builtin.upper],
    [/^#to_(ascii_)?lowercase$/, builtin.lower],
    [/^#trim$/, builtin.trim],
    [/^#replace$/, builtin.replaceAll],
    [/^#join$/, builtin.joinTexts],
  ],
  continuation: CONTINUATION,
  contexts: ['fn f() { … }', 'fn f() { …; }', '…', '…;', 'const C: S = S { … };', 'fn f() { match x { … } }'],
  outline,
  // A function is the same one whether it is called by its path or was imported.
  variants: (pattern) =>
    /^\w+(::\w+)*\(/.test(pattern) && !/^(crate|self|super)::/.test(pattern) ? [`$_PATH::${pattern}`] : [],
  embedded: (root) =>
    root.ofKind('macro_invocation').flatMap((macro) =>
      macro.namedChildren().flatMap((tokens) => {
        if (tokens.kind() !== 'token_tree') return [];
        const before = tokens.text().startsWith('(') ? 'fn f() { f' : 'fn f() { ';
        return { text: `${before}${tokens.text()} }`, offset: tokens.start - before.length };
      }),
    ),
};
