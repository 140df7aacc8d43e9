import type { Problem } from '../base/errors.js';
import type { Move } from '../claims/moves/moves.js';
import type { Judgement, Verdict } from '../claims/reading.js';
import type { Delivery } from '../upstream/delivery/tracked.js';
import type { FoundDocs } from '../upstream/docs/found.js';
import type { Omission } from './config-keys.js';
import type { PageChange } from './pages.js';

export interface SettingChange {
  key: string;
  /** Every spelling that a user can type. */
  names: string[];
  change: 'added' | 'removed' | 'default' | 'documented';
  /** The default at FROM, in plain form; null where there is none, or it is unknown. */
  before: string | null;
  after: string | null;
  affectsYou: boolean;
  /** Where the default changed for just one way of leaving the key out. */
  only?: Omission;
  /** The key that it had at FROM, which TO still accepts. */
  renamedFrom?: string;
  url?: string;
}

/** A setting of which it cannot be told whether it changed. */
export interface Uncompared {
  key: string;
  reason: string;
  /** The config would be affected if it did change. */
  mayAffectYou: boolean;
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
  /** What there was to compare. An empty list below says nothing about a part that is not named here. */
  compared: ('settings' | 'config' | 'claims' | 'fixes' | 'pages')[];
  settings: SettingChange[];
  uncompared: Uncompared[];
  claims: ClaimChange[];
  /** Evidence that was followed to another place, which is no change. */
  moves: Move[];
  /** The verdict of every claim at TO, by id. */
  verdicts: Record<string, Verdict>;
  fixes: FixChange[];
  pages: PageChange[];
  /** What was detected at each version, where nobody named the docs. */
  docs: FoundDocs[];
  notices: string[];
  problems: Problem[];
}
