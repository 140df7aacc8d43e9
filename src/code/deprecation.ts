/** What a text says has become of a name. An `obsolete` or `renamed` one may still work, or may not. */
export interface Retirement {
  says: 'deprecated' | 'ignored' | 'removed' | 'renamed' | 'obsolete';
  replacedBy?: string;
}

const QUOTES = String.raw`[\\\`'"*‘’“”]*`;
const NAME = String.raw`-{0,2}\w+(?:[.-]+\w+)*`;
/**
 * A word that is plainly a name, by its quotes, dashes, separators or capitals. It must match a word in only one way, or
 * the time to fail on a list of names grows exponentially with its length.
 */
const MARKED_NAME = String.raw`(?:\\?[\`'"‘“]${NAME}(?:\(\))?\\?[\`'"’”]|--${NAME}|(?=\w+[._-]\w|\b[a-z]+[A-Z]|\b[A-Z]{3,}\b)\w+(?:[.-]\w+)*(?![.-]?\w))`;
const NOUNS =
  'config(?:uration)?|option|flag|setting|key|param(?:eter)?|field|propert(?:y|ie)|directive|env(?:ironment)?|var(?:iable)?|(?:sub)?command|arg(?:ument)?|section|block|function|method|class|cli|helm|chart';
const FILLER = `(?:${NOUNS})s?|is|are|was|were|has|have|been|now|being|both|all`;

const DEPRECATED = 'deprecated|(?:will|to|may) be (?:removed|dropped)|(?:scheduled|slated) for removal';
const IGNORED = String.raw`ignored|(?:has |have )?no (?:longer (?:has |have )?any )?effect|no longer (?:used|needed|read|does anything)|(?:a )?no-?op\b|does nothing`;
const REMOVED =
  'removed|dropped|discontinued|no longer (?:an? )?(?:supported|available|accepted|valid|exists?|works?|recogni[sz]ed)|not supported any ?more';
const RENAMED = String.raw`renamed|replaced|superseded|moved|now(?= (?:called |named )?${MARKED_NAME}\W*(?:$|[.,;]))`;

/** "`a` and `b` options have been …" */
const SUBJECT_GOES_ON = String.raw`^(?:\(\))?${QUOTES}(?:(?:,|,? and|,? or| ?/) ?${MARKED_NAME})*(?:[\s:([*-]+(?:${FILLER})\b)*[\s:([*-]+`;
const VERB_AFTER = new RegExp(`${SUBJECT_GOES_ON}(${DEPRECATED}|${IGNORED}|${REMOVED}|${RENAMED}|obsolete)`, 'i');
/** "Removed the old options `a`, `b` and …" */
const VERB_BEFORE = new RegExp(
  String.raw`\b(remov(?:ed?|es|al of)|drop(?:ped|s)?|deprecat(?:ed?|es|ion of)|renamed?|replaced?|obsolete|ignoring)[\s:\]*]+(?:(?:the|support for|deprecated|unused|legacy|old|obsolete|experimental|(?:${NOUNS})s?)[\s:]+)*(?:${MARKED_NAME}(?:,|,? and|,? or) )*${QUOTES}-{0,2}$`,
  'i',
);
/** After such a verb, the name must end the phrase: "remove the `size` limit" removes no `size`. */
const OBJECT_ENDS = new RegExp(
  String.raw`^(?:\(\))?${QUOTES}\s*(?:$|[,.;:(→"]|->|(?:(?:${NOUNS})s?|and|or|to|with|by|as|since|in favou?r|from (?:the )?(?:${NOUNS}))\b)`,
  'i',
);
const LEADS_TO = String.raw`\b(?:[Uu]se|[Uu]sing|[Ss]et|[Pp]refer|(?:[Rr]enamed?|[Mm]oved?|[Ss]witch|[Mm]igrate)(?: \S+){0,2}? (?:to|under|into)|(?:[Rr]eplaced?|[Ss]uperseded)(?: \S+){0,2}? (?:by|with)|in favou?r of|is now(?: called| named)?)(?: (?:the|new|${NOUNS}))* `;
const SUCCESSOR = new RegExp(`${LEADS_TO}(${MARKED_NAME}|${NAME}(?= instead))`);
const IS_SUCCESSOR = new RegExp(`${LEADS_TO}${QUOTES}-{0,2}$`);
/** "… is ignored when …" tells of one case, and not of the name. */
const CONDITION =
  /^[^.;]*\b(when|if|unless|without|while|with|for|on|in(?! (v?\d|version|favou?r|a future))|because|since(?! v?\d)|as)\b/i;

const says = (pattern: string, text: string): boolean => new RegExp(`\\b(?:${pattern})`, 'i').test(text);

/** The name that a message tells its reader to use. */
export function successorIn(text: string): string | undefined {
  return SUCCESSOR.exec(text)?.[1]?.replace(/[\\`'"‘’“”]|\(\)/g, '');
}

/** What the help text, comment or warning of one name says of it, where the name is not its subject in so many words. */
export function retirementIn(text: string): Retirement | undefined {
  const verb = new RegExp(`\\b(?:${DEPRECATED}|${IGNORED}|${REMOVED}|obsolete|renamed)`, 'i').exec(text);
  return verb ? retirement(verb[0], text.slice(verb.index + verb[0].length), text) : undefined;
}

/** How languages mark a declaration: in a doc comment, a Go comment, a Rust attribute or a Python decorator. */
const ANNOTATION =
  /@deprecated\b(?:[^@]|(?<=\{)@)*|^\s*(?:\/\/ *Deprecated:|#\[(?:cfg_attr\([^\]]*?)?deprecated\b|@(?:\w+\.)*_?deprecated?\b).*/ms;
const MARK =
  /^\W*deprecated\b|[[(]deprecated[\])]|\. deprecated[:.]|\[Obsolete\b|\.\. deprecated::|^\W*this (\w+ )?(is|has been) deprecated/i;
const GIVEN_UP = new RegExp(
  String.raw`\b(${DEPRECATED}|obsolete|removed (in|from|since)|(been|was|were|is|are|now) (removed|replaced|dropped)|renamed|replaced? (by|with)|replaces|superseded|no longer|formerly|previously|legacy|used to be|(old|new) (name|key|setting|option|flag)s?|(older|earlier|previous|old|prior) (versions?|releases?))\b`,
  'i',
);

/** The annotation that deprecates a declaration, among the comments and attributes above it. */
export function annotationIn(text: string): string | undefined {
  return ANNOTATION.exec(text)?.[0];
}

/** Whether a help text, comment or annotation marks its own subject as deprecated. */
export function isDeprecation(text: string): boolean {
  return MARK.test(text) || ANNOTATION.test(text);
}

/** Whether running text says that something, whatever it is, has been given up. `--legacy-mode` says nothing of the kind. */
export function saysRetired(text: string): boolean {
  return GIVEN_UP.test(text.replace(/(?<![\w-])--\w[\w-]*/g, ''));
}

/** What a sentence says of the name that stands in it from `start` to `end`. */
export function retirementOf(sentence: string, start: number, end: number): Retirement | undefined {
  const [before, after] = [sentence.slice(Math.max(0, start - 200), start), sentence.slice(end, end + 300)];
  if (IS_SUCCESSOR.test(before) && !/\b[Uu]sing \S*$/.test(before)) return undefined;
  const [phrase, verb] = VERB_AFTER.exec(after) ?? [];
  if (phrase && verb) return retirement(verb, after.slice(phrase.length), after);
  const leading = OBJECT_ENDS.test(after) ? VERB_BEFORE.exec(before) : null;
  return leading ? retirement(leading[1] ?? '', after, sentence.slice(start - leading[0].length)) : undefined;
}

function retirement(verb: string, rest: string, sentence: string): Retirement | undefined {
  const replacedBy = successorIn(sentence);
  const told = (what: Retirement['says']): Retirement => ({ says: what, ...(replacedBy && { replacedBy }) });
  if (says(`${DEPRECATED}|deprecat`, verb)) {
    const now = rest.replace(
      /\b(will|may|to) be (removed|dropped|ignored (in|from|after|soon))\b.*|\b(future|soon)\b.*/i,
      '',
    );
    const effect = new RegExp(`\\b(?:(${IGNORED})|${REMOVED})`, 'i').exec(now.slice(0, 80));
    if (
      !effect ||
      CONDITION.test(now.slice(effect.index)) ||
      /\b(if|when|will)\b(?! be $)/i.test(now.slice(0, effect.index))
    )
      return told('deprecated');
    return told(effect[1] ? 'ignored' : 'removed');
  }
  if (says(`${IGNORED}|ignoring`, verb))
    return CONDITION.test(rest) && !/no longer/i.test(verb) ? undefined : told('ignored');
  if (says('obsolete', verb)) return told('obsolete');
  if (says('renam|replac|supersed|moved|now', verb))
    return replacedBy || /^ (to|under|into) /.test(rest) ? told('renamed') : undefined;
  return /^\W*(when|if|unless|without|with|for|on)\b/i.test(rest) ? undefined : told('removed');
}
