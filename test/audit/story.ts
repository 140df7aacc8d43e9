import { audit } from '../../src/audit/audit.js';
import type { Finding } from '../../src/audit/finding.js';
import { subjectFromFlags } from '../../src/watch/load.js';
import { type Files, tempFolder } from '../support/folder.js';
import { TestProject } from '../support/project.js';
import { TestUpstream } from '../support/upstream.js';

export const config = (retries = 2) => ({
  'src/config.rs': `
#[derive(Deserialize)]
pub struct Config { pub net: Net, pub queue: Queue }

#[derive(Deserialize)]
pub struct Net {
    #[serde(default = "default_retries")] pub max_retries: u32,
    #[serde(default = "five_seconds")] pub timeout_ms: u64,
    #[serde(default = "upload")] pub max_upload_bytes: u64,
    #[serde(default = "ratio")] pub warn_ratio: f64,
    #[serde(default)] pub max_depth: u32,
    #[serde(default = "schemes")] pub url_schemes: Vec<String>,
}

#[derive(Deserialize)]
pub struct Queue {
    #[serde(default = "yes")] pub persist_jobs: bool,
    #[serde(default = "one_second")] pub timeout_ms: u64,
    #[serde(default = "four")] pub max_workers: u32,
}

fn default_retries() -> u32 { ${retries} }
fn five_seconds() -> u64 { 5_000 }
fn one_second() -> u64 { 1_000 }
fn upload() -> u64 { 25 * 1024 * 1024 }
fn ratio() -> f64 { 0.8 }
fn schemes() -> Vec<String> { vec!["http".into(), "https".into()] }
fn yes() -> bool { true }
fn four() -> u32 { 4 }
`,
});

export const reference = (retries = '2', description = 'Keeps jobs.') => ({
  'docs/reference.md': `# Reference

## \`net\`

| Key | Default | Description |
|---|---|---|
| \`max_retries\` | \`${retries}\` | How often. |
| \`warn_ratio\` | \`0.80\` | When to warn. |

## \`queue\`

| Key | Default | Description |
|---|---|---|
| \`persist_jobs\` | \`true\` | ${description} |
`,
});

const MAIN = `const IDLE_SECS: u64 = 90;
pub struct Job { pub max_workers: u32 }
fn tool() { args.get("max_workers"); }
fn main() {
    // warn!("the cache was rebuilt from scratch");
    warn!("net: upload stream failed, falling back \\
           to a plain request");
    info!("nothing was written to the %[1]s report today");
    error!("could not reach {host} after {n} attempts");
}
`;

/** An upstream at v1.0.0 whose docs, in git, are right until `files` adds to them. */
export function auditStory(files: Files, keys: object = {}) {
  const upstream = new TestUpstream({
    ...config(),
    ...reference(),
    'src/main.rs': MAIN,
    'src/old.rs': '',
    '.gitignore': 'src/generated.rs\npool.*\n!pool.rs\n',
  });
  upstream.commit({ 'src/old.rs': null, ...files }, 'Resume uploads (#41)');
  upstream.tag('v1.0.0');
  const project = new TestProject(upstream, {
    docs: { from: 'git:{version}:docs' },
    settings: { page: 'reference.md', source: { files: 'src/config.rs', root: 'Config' } },
    ...keys,
  });
  const run = async (version?: string) => audit(await project.watch(), { cache: project.cache, version });
  return { upstream, project, run };
}

/** Audits a repository that only flags name, so that its docs and settings are detected. */
export function auditDetected(upstream: TestUpstream) {
  const subject = subjectFromFlags({ repo: 'acme/widget', git: upstream.folder, issues: 'none' });
  return audit(subject, { cache: tempFolder() });
}

/** Each text as a page of its own. */
export function pagesOf(cases: string[][]): Files {
  return Object.fromEntries(cases.map(([text], index) => [`docs/p${index}.md`, `# Notes\n\n${text}\n`]));
}

/** The cases again, each text with what was found on its page. */
export function foundOn(
  cases: string[][],
  findings: Finding[],
  show = ({ confidence, subject }: Finding) => `${confidence} ${subject}`,
) {
  return cases.map(([text], index) => [
    text,
    findings
      .filter(({ page }) => page === `p${index}.md`)
      .map(show)
      .join('; '),
  ]);
}
