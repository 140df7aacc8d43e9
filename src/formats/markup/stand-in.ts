import { clip } from '../../base/words.js';
import { blockLines, type Section } from './page.js';

/** What a site sends with status 200 in place of the page. */
export type StandIn = 'not-found' | 'login' | 'challenge' | 'outage';

export const STAND_INS: Record<StandIn, string> = {
  'not-found': 'is a "not found" page',
  login: 'is a login page',
  challenge: 'is a bot challenge',
  outage: 'is an outage notice',
};

/** Notices are short. A page that says more is about the subject, and no notice of it. */
const NOTICE_CHARS = 600;

const NOT_FOUND_TITLE =
  /^(?:(?:oops|sorry|error|http|404|410)\W*)*(?:(?:(?:this|the|that) )?(?:page|document|file|content)? ?(?:was |is )?(?:not found|does ?n[o']t exist|(?:could|can) ?n[o']t be found))?\W*(?:404\W*)?(?:error)?$/i;
const NOT_FOUND_TEXT =
  /(?:page|url) (?:that )?you(?:'re| are| were| have)? (?:looking for|requested)|(?:could|can) ?n?[o']t find (?:that|this|the) page|^(?:\w+\W+)?(?:this|that) page (?:does ?n[o']t exist|could not be found)/i;
const LOGIN_TITLE = /^(?:please )?(?:(?:sign|log)[ -]?(?:in|on)\b|single sign-on|auth\w+ required|unauthori[sz]ed)/i;
const LOGIN_TEXT =
  /^please (?:sign|log) ?in\b|(?:sign|log)(?:ged|ed)? ?in(?: with [\w ]{1,30})? to (?:continue|(?:view|see|read|access) th)|continue with (?:google|github|sso)/im;
const CHALLENGE =
  /^(?:just a moment|attention required|one more step|checking your browser|(?:please )?verify(?:ing)? (?:that )?you are (?:a )?human|making sure you're not a bot|are you a (?:robot|human)|(?:please )?enable javascript|you need to enable javascript|(?:\w+ )?security checkpoint)/im;
const OUTAGE_TITLE =
  /^(?:(?:50\d|429|oops)\W*)?(?:too many requests|rate limit(?:ed| exceeded)|something went wrong|an? (?:unexpected )?error (?:has )?occurred|gateway time-?out|loading|please wait|service (?:temporarily )?unavailable|bad gateway|internal server error|(?:site |we are |we're )?(?:down for|under) maintenance|we'll be (?:right )?back(?: soon)?)\W*$/i;

export interface Signs {
  title: string;
  /** Whether the content holds a form, and whether it asks for a password. */
  form: boolean;
  password: boolean;
}

/** Tells a notice from a docs page on the same subject, which is longer or has code, a table or several sections. */
export function standInOf(sections: Section[], { title, form, password }: Signs): StandIn | undefined {
  const blocks = sections.flatMap((section) => section.blocks);
  if (sections.length > 3 || blocks.some(({ kind }) => kind !== 'text')) return undefined;
  const lines = sections.flatMap((section) => [section.heading, ...section.blocks.flatMap(blockLines)]).filter(Boolean);
  const text = lines.join('\n');
  if (text.length > NOTICE_CHARS) return undefined;
  if (password) return 'login';
  const titles = [...clip(title).split(/ [|·•–—-] /), lines[0] ?? ''].filter((each) => /\w/.test(each));
  const titled = (pattern: RegExp): boolean => titles.some((each) => pattern.test(each));
  if (titled(CHALLENGE) || CHALLENGE.test(text)) return 'challenge';
  // A notice may quote the address that was asked for. Any other code span makes it documentation.
  const spans = blocks.flatMap((block) =>
    block.kind === 'text' ? (block.code ?? []).map(([at]) => block.text[at]) : [],
  );
  if (spans.some((first) => first !== '/')) return undefined;
  if (LOGIN_TEXT.test(text) || (titled(LOGIN_TITLE) && (form || lines.length <= 1))) return 'login';
  if (titled(/^(?:403\W*)?(?:access denied|forbidden)\W*$/i)) return 'challenge';
  const lost = titles.some((each) => NOT_FOUND_TITLE.test(each) && /404|410|found|exist/i.test(each));
  if (lost || NOT_FOUND_TEXT.test(text)) return 'not-found';
  return titled(OUTAGE_TITLE) ? 'outage' : undefined;
}
