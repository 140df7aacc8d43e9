import { remembered } from '../../../base/once.js';
import type { Citation, Switch } from '../../setting.js';
import { sharedSwitches } from './terms.js';

/**
 * What a template does with a value: it asks whether it is on, puts it into text, writes out or loops over all that is
 * below it, or hands it to something that was not followed.
 */
export type How = 'tested' | 'shown' | 'whole' | 'looped' | 'handed';

export interface KeyUse {
  segments: string[];
  /** Where it is first read. */
  citation: Citation;
  /** For each way in which it is used, the switches that are met at every such place. */
  hows: Map<How, Switch[]>;
  /** The literals that stand in for it when it is empty, each with its place. */
  fallbacks: Map<string, Citation>;
  /** Somewhere it is read with no literal to stand in for it. */
  isReadBare?: boolean;
  /** The chart's own version, or its program's, stands in for it. */
  fallsBackToRelease?: boolean;
  /** The keys that a template reads in its place, or merges it with. */
  alternatives: Set<string>;
  passedAs: Set<string>;
}

export function isTakenWhole(use: KeyUse | undefined): boolean {
  return use !== undefined && (use.hows.has('whole') || use.hows.has('looped'));
}

/** The chart stops with the message where all the switches are met. */
interface Stop {
  switches: Switch[];
  message: string;
  citation: Citation;
}

/** What the templates of a chart do with its values. Keys are dotted, below `.Values`, whose own key is empty. */
export class TemplateUse {
  readonly keys = new Map<string, KeyUse>();
  /** The fields that are read from something that could not be followed. */
  readonly fields = new Set<string>();
  readonly stops: Stop[] = [];
  /** The tables that a template lays under the whole of the values, as a library does with its own defaults. */
  readonly laidUnder = new Set<string>();
  /** The named templates that are used, and defined in a chart that is not here. */
  readonly lacking = new Set<string>();

  of(segments: string[], cite: () => Citation): KeyUse {
    return remembered(this.keys, segments.join('.'), () => ({
      segments,
      citation: cite(),
      hows: new Map(),
      fallbacks: new Map(),
      alternatives: new Set(),
      passedAs: new Set(),
    }));
  }

  /** The switches that every use of a key depends on, through whichever table above it. Undefined if it is never used. */
  switchesOf(segments: string[]): Switch[] | undefined {
    const lists = [...segments, ''].flatMap((_, depth) => {
      const hows = [...(this.keys.get(segments.slice(0, depth).join('.'))?.hows ?? [])];
      if (depth === segments.length) return hows.map(([, switches]) => switches);
      // What is handed the whole of the values reads few of them.
      const mayBeRead = depth > 0 || segments.some((name) => this.fields.has(name));
      return hows
        .filter(([how]) => how === 'whole' || how === 'looped' || (how !== 'tested' && mayBeRead))
        .map(([, switches]) => switches);
    });
    return lists.length > 0 ? lists.reduce(sharedSwitches) : undefined;
  }
}
