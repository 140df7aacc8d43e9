import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../base/errors.js';
import { VERDICTS } from '../claims/reading.js';
import type { AccessOptions } from '../upstream/access.js';
import type { Overrides } from '../watch/watch.js';

export interface CommonFlags extends Overrides, Pick<AccessOptions, 'clones' | 'progress' | 'onGap'> {
  watch?: string[];
  state?: string;
  cache?: string;
  offline?: boolean;
  json?: boolean;
}

export function addCommonFlags(program: Command): void {
  program
    .option(
      '-w, --watch <file>',
      'a watch file; repeatable (default: watches/*.yml and *.yaml)',
      (file, files: string[] = []) => [...files, file],
    )
    .option('--state <dir>', 'the folder that holds snapshots/ and reports/ (default: .)')
    .option('--cache <dir>', 'a disposable folder (default: stilltrue in $XDG_CACHE_HOME or ~/.cache)')
    .option('--clones <dir>', 'read DIR/OWNER/REPO in place of each repository on GitHub')
    .option('--offline', 'make no network request; what would need one is unknown')
    .option('--json', 'print one JSON object per watch, one per line, and nothing else')
    .option('--repo <owner/name>', "the repository on GitHub; overrides the watch's repo")
    .option('--git <url-or-path>', 'read this clone URL or local repository')
    .option('--release <tag>', 'override the pinned release')
    .option('--branch <name>', 'override the branch')
    .option('--docs <from>', 'override docs.from: a URL, a folder or git:REF:FOLDER, with {version}; or auto')
    .option('--issues <from>', 'github, none, or a JSON file as gh writes it');
}

/** The command's own flags, and the common ones. */
export function flagsOf<Own extends object = object>(command: Command): CommonFlags & Own {
  return command.optsWithGlobals<CommonFlags & Own>();
}

/** What every job takes from the common flags. */
export function jobOptions(flags: CommonFlags): AccessOptions & { state?: string } {
  const { state, cache, clones, offline, progress, onGap } = flags;
  return { state, cache, clones, offline, progress, onGap };
}

export type Format = 'terminal' | 'markdown' | 'json' | 'sarif';

export function formatOption(...formats: Format[]): Option {
  return new Option('--format <name>', 'the form of the output (default: terminal)').choices(['terminal', ...formats]);
}

export function formatOf({ format, markdown, json }: { format?: Format; markdown?: boolean; json?: boolean }): Format {
  const asked = new Set<Format | false | undefined>([format, markdown && 'markdown', json && 'json']);
  const [first, other] = [...asked].filter(Boolean);
  if (other) throw new UsageError(`the output cannot be both ${first} and ${other}; choose one`);
  return first || 'terminal';
}

const FAIL_ON = [...VERDICTS, 'change', 'affects-you'] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** `more` are the words that only this command takes. */
export function failOnOption(more: readonly string[] = []): Option {
  const words = [...FAIL_ON, ...more];
  const known = (word: string): string => {
    if (words.includes(word.toLowerCase())) return word.toLowerCase();
    throw new InvalidArgumentError(`"${word}" is not one of ${words.join(', ')}.`);
  };
  return new Option('--fail-on <what>', `exit with 1 on any of these, comma-separated: ${words.join(', ')}`).argParser(
    (typed, earlier: string[] = []) => [...earlier, ...(typed.match(/[^\s,]+/g) ?? ['']).map(known)],
  );
}
