/** One day in the life of Lantern, a project invented for the demo. */
export interface Chapter {
  date: string;
  tells: string;
  commit: { subject: string; files: Record<string, string> };
  tag?: string;
  /** The tracker on that day, as `gh issue list --json` and `gh pr list --json` write it. */
  tracker: object[];
  /** The guide that a user writes on that day. */
  guide?: string;
}

export const EXAMPLE_REPO = 'example/lantern';
export const EXAMPLE_SITE = 'https://git.example';

export const EXAMPLE_WATCH = `# Lantern is an invented example.
repo: ${EXAMPLE_REPO}
git: ../lantern.git
release: v1.0.0
branch: main
docs:
  from: git:{version}:docs
issues: ../issues.json
guides: [../guides/*.md]
track:
  - { number: 12, fixedBy: 14 }
claims:
  retries-default:
    says: A failed download is retried twice by default.
    value: 2
    evidence:
      - { page: downloads.md, section: settings, row: retries, column: Default }
      - { file: src/download.ts, symbol: DEFAULT_RETRIES }
  resumes:
    says: A cut download resumes where it stopped.
    evidence:
      - { page: downloads.md, section: interruptions, contains: resumes where it stopped }
      - { file: src/download.ts, pattern: "resume($$$)" }
      - { bug: 12 }
`;

export const GUIDE_FILE = 'guides/lantern.md';

/** A user's guide, written on the day that the fix lands. */
const GUIDE = `# Large downloads with Lantern

<!-- rests-on: retries-default = 2 -->
Lantern v1.0.0 retries a failed download twice.

<!-- rests-on: #12 = branch-only -->
A cut download starts again from zero. The fix is only on main, so build from source.
`;

const docs = (retries: number, caveat = ''): string => `# Downloads

## Settings

| Key | Default | Meaning |
|---|---|---|
| \`retries\` | \`${retries}\` | How often a failed download is tried again. |

## Interruptions

A download that is cut resumes where it stopped${caveat}.
`;

const constant = (retries: number): string => `export const DEFAULT_RETRIES = ${retries};\n`;

const source = (head: string, offset: string): string => `${head}
export function onCut(download: Download): void {
  resume(download, ${offset});
}
`;

const bug = {
  number: 12,
  title: 'A cut download starts again from the first byte',
  labels: [{ name: 'bug' }],
  url: `${EXAMPLE_SITE}/${EXAMPLE_REPO}/issues/12`,
};
const fix = {
  number: 14,
  title: 'Resume from the last byte received',
  labels: [],
  url: `${EXAMPLE_SITE}/${EXAMPLE_REPO}/pull/14`,
};
const open = [
  { ...bug, state: 'OPEN' },
  { ...fix, state: 'OPEN' },
];
const fixed = [
  { ...bug, state: 'CLOSED', stateReason: 'COMPLETED' },
  { ...fix, state: 'MERGED' },
];

export const STORY: Chapter[] = [
  {
    date: '2026-03-02',
    tells: 'The docs of v1.0.0 promise that a cut download resumes. Issue #12 shows that it does not.',
    commit: {
      subject: 'Release 1.0.0',
      files: { 'docs/downloads.md': docs(2), 'src/download.ts': source(constant(2), '0') },
    },
    tag: 'v1.0.0',
    tracker: open,
  },
  {
    date: '2026-03-05',
    tells: 'The fix lands on main, and the issue is closed. No release has it yet. A constant moves, and is followed.',
    commit: {
      subject: 'Resume from the last byte received (#14)',
      files: {
        'docs/downloads.md': docs(2, ', if the server accepts ranges'),
        'src/download.ts': source("import { DEFAULT_RETRIES } from './defaults';\n", 'download.received'),
        'src/defaults.ts': constant(2),
      },
    },
    tracker: fixed,
    guide: GUIDE,
  },
  {
    date: '2026-03-09',
    tells: 'v1.1.0 ships the fix. It also changes a default, which its docs do not mention.',
    commit: { subject: 'Try a failed download once more (#15)', files: { 'src/defaults.ts': constant(3) } },
    tag: 'v1.1.0',
    tracker: fixed,
  },
];
