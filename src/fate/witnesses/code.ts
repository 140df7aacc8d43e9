import { isDeprecation, type Retirement, retirementIn, retirementOf, successorIn } from '../../code/deprecation.js';
import { isCode, isLeftOut } from '../../code/paths.js';
import { isComment, withoutComment } from '../../code/search.js';
import { blocksAround, guardOf, soleMessageIn, stopsAt } from '../blocks.js';
import type { Testimony } from '../fate.js';
import { isOrdinaryWord } from '../spellings.js';
import { isVerbatim, type Mention, type Said, type TextWitness } from '../testimony.js';

/** Grammars, scripts and templates read settings too. A file in capitals with no ending, such as NEWS, is prose. */
const OTHER_CODE =
  /(^|\/)[a-z][^./]*$|\.(bash|cxx|hh|inc|l|lex|y|yy|hrl|schema|p[lm]|m|dart|clj|hs|ml|nim|rake|tmpl|j2|jinja2?|erb|vue|svelte)$|\.[ch]\.in$/;
/** Data that the program loads: a schema, its defaults, a chart, or a resource in its package. */
const DATA =
  /(schema|defaults?|(^|\/)(values|settings|templates\/.*|resources\/[^/]*))\.(json|ya?ml|toml|ini|properties|conf|xml)$/;
/** What Autotools, Gradle and Maven put into a project to build it. */
const BUILD_SCRIPT =
  /(^|\/)(configure|ltmain\.sh|install-sh|depcomp|compile|missing|autogen\.sh|bootstrap|gradlew|mvnw|(make|build|release)[^/]*\.(ba)?sh)(\.bat)?$/;
const TRANSLATION = /(^|\/)(locales?|i18n|l10n|lang|translations?|localization)\//i;

const MIGRATION = /migrat(e|ion)/i;
const NOUN = '(key|opt|setting|flag|var|env|conf|prop|field|param|name|arg|command|directive)';
const listOf = (words: string): RegExp =>
  new RegExp(`(${words})\\w*?${NOUN}|${NOUN}\\w*?(${words})|^(read|check|warn)?_?(${words})$`, 'i');
const REMOVED_LIST = listOf('removed|retired|discontinued');
const OBSOLETE_LIST = listOf('obsolete|unsupported|dropped');
const DEPRECATED_LIST = listOf('deprecated|renamed');

/** The source that ships. It reads the lines around a name, to tell a use from a refusal, a warning or a leftover. */
export const code: TextWitness = {
  name: 'code',
  reads: (path) =>
    (isCode(path) || OTHER_CODE.test(path) || DATA.test(path)) &&
    !isLeftOut(path) &&
    !TRANSLATION.test(path) &&
    !BUILD_SCRIPT.test(path),
  testify(mention) {
    const { line, start, path, name, spelling } = mention;
    if (line.length > 1000 || start >= withoutComment(line).length) return undefined;
    const form = name.kind === 'command' ? formOfCommand(mention) : formOf(mention);
    const isFirm = form === 'string' || form === 'definition';
    const isTelling = isFirm || !isOrdinaryWord(spelling.text) || (form === 'word' && name.kind === 'variable');
    const said =
      inMessage(mention) ??
      inHandler(mention, form) ??
      (isTelling
        ? (inGuard(mention, form) ?? (isFirm ? inList(mention) : undefined) ?? marked(mention, form))
        : undefined);
    if (said) return { form, ...said };
    const isMigration = MIGRATION.test(path.split('/').slice(-2).join('/')) && !MIGRATION.test(name.name);
    return { form, says: isMigration ? 'leftover' : 'offered' };
  },
};

const DEFINES =
  /\b(def|defp|fn|fun|func|function|sub|class|type|interface|struct|enum|trait|const|let|var|val|define)\s+(\([^()]*\)\s*|self\.)?$/;
const COMMANDS = /command|cmd|parser|\bUse:|\bName:|\bname\b|\bcase\b|\bwhen\b|cmp\b|==|=>/i;

type Form = NonNullable<Testimony['form']>;

function formOfCommand(mention: Mention): Form {
  const { line, lines, row, start, end, name } = mention;
  const [before, after] = [line.slice(0, start), line.slice(end)];
  // A subcommand may be declared by its whole path, as in "remote add".
  const parents = name.name.replace(/\S+$/, '');
  const opensString = /["'`]$/.test(parents && before.endsWith(parents) ? before.slice(0, -parents.length) : before);
  const endsName = /^(["'`]| [<[(A-Z])/.test(after) || /\bUse: +"$/.test(before);
  if (opensString && endsName && isVerbatim(mention) && COMMANDS.test(`${lines[row - 1]} ${line}`)) return 'string';
  const isAlone = !before.trim() && /^\s*([,({)]|$)/.test(after);
  const isMember = isAlone && /\benum\b.*(command|cmd)|\bcase\b/i.test(blocksAround(lines, row)[0] ?? '');
  const isHandler = DEFINES.test(before) && /command/i.test(lines.slice(Math.max(0, row - 4), row).join());
  return isMember || isHandler ? 'definition' : 'word';
}

const MODIFIERS =
  /^\s*((pub(\(\w+\))?|public|private|protected|export|static|readonly|final|async)\s+([\w<>[\],?]+\s+)*)?$/;

function formOf(mention: Mention): Form {
  const { line, start, end, name, spelling } = mention;
  const [before, written, after] = [line.slice(0, start), line.slice(start, end), line.slice(end)];
  const isVariable = name.kind === 'variable';
  const isQuoted = /(["'`]|["'`,| ]--?|\$\{)$/.test(before) && /^(:?\\?["'`]|[,=|}]|:-| [<[A-Z])/.test(after);
  const isSpelt = isVerbatim(mention) || (isVariable && spelling.dropped > 0);
  const isSymbol = /[\s([]:$|\benv\.$/i.test(before) || (isVariable && before.endsWith('$') && isSpelt);
  if ((isQuoted || isSymbol) && (isSpelt || written.toLowerCase() === spelling.text.toLowerCase())) return 'string';
  // A macro makes a variable out of a field.
  if (isVariable && !before.trim() && after.startsWith(':') && written === spelling.text.toLowerCase())
    return 'definition';
  if (!isSpelt) return 'respelt';
  const isField = MODIFIERS.test(before) && /^\??\s*(:(?!:)|=(?!=)|\{|;|\(.*\{$)/.test(after);
  return isField || DEFINES.test(before) ? 'definition' : 'word';
}

/** A message that names it: "`rules_file` is now `rules.path`". */
function inMessage(mention: Mention): Said | undefined {
  const { line, lines, row, start, end, spelling } = mention;
  const before = line.slice(0, start);
  if (!isVerbatim(mention) || !/["'`]/.test(before)) return undefined;
  const isMarked = (): boolean =>
    /(["'`-]|option )$/.test(before) ||
    /^[A-Z]+$/.test(spelling.text) ||
    /^ (flag|option|setting)\b/.test(line.slice(end));
  if (isOrdinaryWord(spelling.text) && (spelling.dropped > 0 || !isMarked())) return undefined;
  // A long message goes on in the next line.
  const whole =
    `${line}\n${lines[row + 1] ?? ''}`.replace(/["'`]\s*[+.\\]?\n\s*[+.]?\s*f?["'`]/, '').split('\n')[0] ?? line;
  const told = retirementOf(whole, start, end);
  return told && saidOf(told, stopsAt(lines, row));
}

/** A flag whose handler only says what has become of it. */
function inHandler({ name, line, lines, row, start }: Mention, form: Form): Said | undefined {
  const isFlag = name.kind === 'flag' && form === 'string' && line[start - 1] === '-' && !/\b(if|unless)\b/.test(line);
  const told = isFlag ? retirementIn(soleMessageIn(lines, row) ?? '') : undefined;
  return told && saidOf(told, stopsAt(lines, row + 1));
}

/** A test for the name alone, which leads straight to an error or a warning. */
function inGuard(mention: Mention, form: Form): Said | undefined {
  const guard = form === 'respelt' || mention.spelling.dropped > 0 ? undefined : guardOf(mention);
  if (!guard?.isOnPresence) return undefined;
  const told = retirementIn(guard.message);
  if (told) return saidOf(told, guard.stops);
  const replacedBy = successorIn(guard.message.replace(new RegExp(`use \\W*${mention.spelling.text}\\b`, 'i'), ''));
  const isOutright = replacedBy || guard.isOutermost || /\binstead\b/i.test(guard.message);
  const isRefusal = guard.stops && mention.name.kind === 'variable' && isOutright;
  return isRefusal ? { says: 'refused', replacedBy, stops: true } : undefined;
}

/** An entry of a list or a call whose own name tells what it holds, such as `REMOVED_KEYS` or `MarkDeprecated`. */
function inList({ line, lines, row, start, end }: Mention): Said | undefined {
  const [before, after] = [line.slice(0, start), line.slice(end)];
  // In a map from old names to new ones, only the first is old.
  if (/(["'`]|^\s*\w+)\s*(:|=>|->)\s*["'`]-*$/.test(before) || /\(\s*["'`][^"'`]*["'`],\s*["'`]-*$/.test(before))
    return undefined;
  const owner = /([\w.]+)[^\w"'`]*(?::[^=]*)?[=(][^"'`]*(["'`][^"'`]*["'`],\s*)*["'`:]-*$/.exec(before)?.[0];
  const isEntry = /^[\s{([]*((["'`][^"'`]*["'`],\s*)*["'`:]-*)?$/.test(before);
  const holder = owner ?? (isEntry ? blocksAround(lines, row)[0] : undefined);
  const words = holder?.replace(/["'`].*/, '').match(/\w+/g) ?? [];
  const replacedBy = successorIn(after) ?? /^["'`]?\s*(?::|=>|->)\s*["'`](-*\w[\w.-]*)["'`]/.exec(after)?.[1];
  if (words.some((word) => REMOVED_LIST.test(word))) return { says: 'refused', replacedBy };
  if (words.some((word) => OBSOLETE_LIST.test(word))) return { says: 'leftover', replacedBy };
  const isDeprecating = words.some((word) => DEPRECATED_LIST.test(word) || /^(mark)?_?deprecated?$/i.test(word));
  return isDeprecating ? { says: 'deprecated', replacedBy } : undefined;
}

/** A definition with an annotation or a comment above it that deprecates or removes it. */
function marked({ lines, row, spelling }: Mention, form: Form): Said | undefined {
  // The fields that are kept for old configs may stand in a block of their own.
  const isField = form === 'string' || form === 'definition';
  if (isField && /^(\w+ )?deprecated\w* (struct )?\{$/i.test(blocksAround(lines, row)[0] ?? ''))
    return { says: 'deprecated' };
  if (spelling.dropped > 0 || (form !== 'definition' && !/[:=]\s*["'`]/.test(lines[row] ?? ''))) return undefined;
  for (let above = row - 1; above >= 0 && row - above < 12; above--) {
    const line = lines[above] ?? '';
    if (!isComment(line) && !/^\s*(@|#\[|\[[A-Z])/.test(line)) break;
    const argument = /^\s*(?:#\[|@)[\w.]+\((?:.*, ?)?(deprecated|removed)\s*(?:[,)]|= ?(?:"|[Tt]rue))/.exec(line)?.[1];
    const says = argument === 'removed' ? 'refused' : argument || isDeprecation(line) ? 'deprecated' : undefined;
    if (says) return { says, replacedBy: successorIn(lines.slice(above, row).join(' ')) };
  }
  return undefined;
}

const MEANING = {
  deprecated: 'deprecated',
  renamed: 'deprecated',
  obsolete: 'leftover',
  ignored: 'ignored',
  removed: 'refused',
} as const;

function saidOf({ says, replacedBy }: Retirement, stops: boolean): Said {
  return stops ? { says: 'refused', replacedBy, stops } : { says: MEANING[says], replacedBy };
}
