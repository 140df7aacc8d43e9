import type { Problem } from '../base/errors.js';
import type { Move } from '../claims/moves/moves.js';
import type { Judgement, Verdict } from '../claims/reading.js';
import type { Difference, Fate } from '../fate/fate.js';
import type { Found } from '../settings/found.js';
import type { Delivery } from '../upstream/delivery/tracked.js';
import type { FoundDocs } from '../upstream/docs/found.js';
import type { ReleaseNotes } from '../upstream/notes/notes.js';
import type { Warning } from '../upstream/notes/warnings.js';
import type { PageChange } from './pages.js';

/** A place in the user's files. `instance` is the service, container or release, and is empty for plain files. */
export interface Place {
  file: string;
  line?: number;
  instance: string;
}

/** What a change and a doubt have in common. */
interface Finding extends Pick<Difference, 'key' | 'lines' | 'url'> {
  /** What `dismiss` takes. It changes when the finding does. */
  id: string;
  /** Where the user sets it, or the instances that leave it out. */
  places: Place[];
  /** The reason that it was dismissed for. It then concerns nobody. */
  dismissed?: string;
}

export interface SettingChange extends Finding, Omit<Difference, 'doubt' | 'setting' | 'old' | 'path'> {
  affectsYou: boolean;
  /** The default is the release itself, as a chart's image tag is. */
  followsRelease: boolean;
  /** The chart, program or subcommand that has it, in a project of several. */
  scope?: string;
  /** Whether the release notes of the range name the setting; null where there are none. */
  announced: boolean | null;
  /** The line of the notes that names it. */
  note?: { text: string; release: string; url?: string };
}

/** A setting of which it cannot be told whether it changed, or whether its change affects the config. */
export interface Uncompared extends Finding {
  reason: string;
  mayAffectYou: boolean;
}

/** A key of the user's config. One that upstream does not know has no `name`, since it may be a secret. */
export interface KeyFate extends Place {
  name?: string;
  fate: Fate;
  replacedBy?: string;
  url?: string;
}

/** An entry that upstream calls breaking, or a step of its upgrade guide. */
export interface Breaking extends Warning {
  /** The user's keys that it names. */
  names: string[];
}

/** How much was seen. A table of further settings counts as none, and neither does a key that holds one. */
export interface Coverage {
  settings: number;
  withDefault: number;
  configKeys: number;
  /** The keys of the config that either version has. */
  matched: number;
  /** The parts of the config that were not read. */
  unread: (Place & { what: string; reason: string })[];
}

/** Where the user's keys were read. It has no value and no unknown name from their files. */
interface ConfigPlaces {
  /** The tables inside larger files that were taken for the config. */
  tables: { file: string; table: string }[];
  unknown: { file: string; line?: number }[];
}

export interface ClaimChange {
  id: string;
  says: string;
  change: 'verdict' | 'value' | 'not-rechecked';
  /** The verdicts or the values, as `change` says. The version that was not observed has "not rechecked". */
  before: string;
  after: string;
  /** By version name, as in `check`. */
  at: Record<string, Judgement>;
}

export interface FixChange {
  number: number;
  change: 'gained' | 'lost' | 'lacking';
  title?: string;
  url?: string;
  delivery: Delivery;
}

/** What `upgrade --json` prints. Each list has its most urgent entries first. */
export interface UpgradeResult {
  watch: string;
  from: string;
  to: string;
  /** With a config, the answer in one word. It is `fine` only if each key and each change was accounted for. */
  status?: 'affects-you' | 'fine' | 'unknown';
  /** Why it is unknown. */
  reason?: string;
  /** What there was to compare. An empty list below says nothing about a part that is not named here. */
  compared: ('settings' | 'config' | 'claims' | 'fixes' | 'pages')[];
  coverage: Coverage;
  /** Why too little was seen to rely on the review, if that is so. It is among the problems too. */
  tooLittle?: string;
  /** What each settings reader gave at TO. */
  found: Found[];
  config?: ConfigPlaces;
  notes?: Omit<ReleaseNotes, 'lines'>;
  settings: SettingChange[];
  uncompared: Uncompared[];
  keys: KeyFate[];
  breaking: Breaking[];
  claims: ClaimChange[];
  /** Evidence that was followed to another place, which is no change. */
  moves: Move[];
  /** The verdict of every claim at TO, by id. */
  verdicts: Record<string, Verdict>;
  fixes: FixChange[];
  pages: PageChange[];
  /** How many pages were read at both versions. */
  pagesCompared: number;
  /** What was detected at each version, where nobody named the docs. */
  docs: FoundDocs[];
  notices: string[];
  problems: Problem[];
}
