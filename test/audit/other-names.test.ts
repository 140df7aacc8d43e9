import { expect, test } from 'vitest';
import { TestUpstream } from '../support/upstream.js';
import { auditDetected, foundOn, pagesOf } from './story.js';

const fence = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\``;

const server = (more: string) => `import argparse, os, sys
ROUTES = ["/api/jobs", "/api/queues", "/api/workers/status"]
COMMANDS = ["restore", "snapshot"]
Counter(namespace="widget", name="jobs_started_total", labels=["queue_name"])
LABEL = "widget.example/skip-backup"
open("languages.toml")
parser = argparse.ArgumentParser()
parser.add_argument("--slow-start", help="Deprecated: use --warm-up instead.")
if "WIDGET_RULES_FILE" in os.environ:
    sys.exit("WIDGET_RULES_FILE was renamed to WIDGET_RULES_PATH")
os.environ.get("WIDGET_RULES_PATH")
class Pool:
    def add_job(self): pass
    def drop_job(self): pass
    def count_jobs(self): pass
    def list_jobs(self): pass
${more}
`;
const GONE = `    def peek_job(self): pass
route("/api/jobs/purge_all")
command("rewind")
Counter(namespace="widget", name="jobs_stalled_total")
OLD = "widget.example/force-sync"
open("journal.lock")`;

const CASES = [
  ['`GET /api/jobs`, `GET /api/queues/{id}` and `/api/workers/status`', ''],
  ['Send `POST /api/jobs/purge_all`.', 'proven /api/jobs/purge_all'],
  [fence('sh', 'curl http://localhost:80/api/wokrers/status'), 'proven /api/wokrers/status'],
  ['Watch `widget_jobs_started_total`.', ''],
  ['Watch `widget_jobs_stalled_total`.', 'proven widget_jobs_stalled_total'],
  ['Add `widget.example/skip-backup` or `other.example/force-sync`.', ''],
  [fence('yaml', 'labels:\n  widget.example/force-sync: "true"'), 'proven widget.example/force-sync'],
  ['`languages.toml`, `languages.toml` and `~/.config/languages.toml` are one file, and `custom.toml` is yours.', ''],
  ['Edit `language.toml`.', 'proven language.toml'],
  ['It writes `journal.lock`.', 'proven journal.lock'],
  [fence('sh', 'widget restore a\nwidget snapshot\nwidget photos'), ''],
  [fence('sh', 'widget snapshto'), 'proven widget snapshto'],
  ['Run `widget rewind` first.', 'proven widget rewind'],
  [
    fence(
      'python',
      'from widget.server import Pool\nfrom other import Lake\npool.add_job()\npool.drop_job()\npool.count_jobs()\npool.list_jobs()',
    ),
    '',
  ],
  [fence('python', 'from widget.server import Lake'), 'proven widget.server.Lake'],
  [fence('python', 'import widget\nwidget.server.Lake().fill_up()'), 'proven widget.server.Lake'],
  ['See `widget.client.Pool`.', 'proven widget.client.Pool'],
  [fence('python', 'pool.peek_job()\nmine.peek_job()'), 'proven peek_job'],
  ['To count them, call `cuont_jobs()`, or your own `fetch_jobs()`.', 'proven cuont_jobs'],
  ['Set `WIDGET_RULES_FILE`.', 'proven WIDGET_RULES_FILE'],
  ['`WIDGET_RULES_FILE` is no longer read.', ''],
  [fence('sh', 'widget --slow-start 3'), 'suspected --slow-start'],
  [`This is deprecated:\n\n${fence('sh', 'widget --slow-start 3')}`, ''],
];

test('routes, metrics, labels, files, subcommands, imports and calls, and names that the code only refuses', async () => {
  const upstream = new TestUpstream({ 'widget/__init__.py': '', 'widget/server.py': server(GONE), ...pagesOf(CASES) });
  upstream.commit({ 'widget/server.py': server('') });
  const { findings, problems } = await auditDetected(upstream);
  expect(problems).toEqual([]);
  expect(foundOn(CASES, findings)).toEqual(CASES);
  expect(findings.find(({ subject }) => subject === '--slow-start')).toMatchObject({
    doubtId: 'still-works',
    doubt: 'the program still takes it',
  });
});

test('a route whose words only moved is not counted as checked', async () => {
  const checked = async (route: string) => {
    const files = { 'a.py': 'route("/api/jobs/<id>/purge")\n', 'docs/a.md': `# A\n\n\`POST ${route}\`\n` };
    const { findings, coverage } = await auditDetected(new TestUpstream(files));
    return [findings.length, coverage.others.names];
  };
  expect(await checked('/api/jobs/{job}/purge')).toEqual([0, 1]);
  expect(await checked('/api/purge/jobs')).toEqual([0, undefined]);
});

test('a translation is left out, whatever its language', async () => {
  const page = '# A\n\n[a](gone.md)\n';
  const { findings } = await auditDetected(new TestUpstream({ 'docs/a.md': page, 'docs/ckb-IR/b.md': page }));
  expect(findings.map(({ page }) => page)).toEqual(['a.md']);
});

test('a layout that cannot be read may hold any anchor', async () => {
  const files = { 'docs/a.md': '# A\n\n[a](#footer)\n', 'overrides/main.html': 'x\n'.repeat(4_300_000) };
  expect(await auditDetected(new TestUpstream(files))).toMatchObject({
    findings: [],
    problems: [{ message: expect.stringContaining('overrides/main.html') }],
  });
});
