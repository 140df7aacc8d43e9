import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder, writeFiles } from '../support/folder.js';
import { serve } from '../support/server.js';
import { tracker } from '../upstream/tracker/fake-github.js';
import { RELEASED, STATUS, Story } from './story.js';

const wanted = process.env.STILLTRUE_TEST_ALL === '1' || spawnSync('gitea', ['--version']).status === 0;

const PASSWORD = 'password-of-the-test';

const settings = (folder: string, url: URL) => `
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${url.port}
ROOT_URL = ${url}
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${join(folder, 'gitea.db')}
SQLITE_JOURNAL_MODE = MEMORY
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1$50
[api]
MAX_RESPONSE_ITEMS = 2
[oauth2]
ENABLED = false
[cron.update_checker]
ENABLED = false
`;

/** A real Gitea on loopback, with two issues to a page. */
async function startGitea() {
  const folder = tempFolder();
  const { url, close } = await serve(() => {});
  close();
  writeFiles(folder, { 'app.ini': settings(folder, new URL(url)) });
  const common = ['--work-path', folder, '--config', join(folder, 'app.ini')];
  const env = { ...process.env, HOME: folder };
  const gitea = (words: string) => execFileSync('gitea', [...common, ...words.split(' ')], { env, encoding: 'utf8' });
  gitea('migrate');
  gitea(
    `admin user create --admin --username bot --email bot@example.invalid --password ${PASSWORD} --must-change-password=false`,
  );

  const server = spawn('gitea', [...common, 'web'], { env, stdio: 'ignore' });
  const exited = once(server, 'exit');
  onTestFinished(async () => {
    server.kill('SIGKILL');
    await exited;
  });
  await vi.waitFor(() => fetch(`${url}/api/healthz`), { timeout: 120_000, interval: 200 });
  const api = async (who: string, method: string, path: string, body?: object) => {
    const headers = { authorization: `Basic ${btoa(`${who}:${PASSWORD}`)}`, 'content-type': 'application/json' };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    return response.ok ? response.json().catch(() => ({})) : response.status;
  };
  const token = async (...scopes: string[]) =>
    (await api('bot', 'POST', '/users/bot/tokens', { name: scopes.join(), scopes })).sha1;
  await api('bot', 'POST', '/admin/users', {
    username: 'ann',
    email: 'ann@example.invalid',
    password: PASSWORD,
    must_change_password: false,
  });
  const tokens = {
    bot: await token('write:issue', 'read:user', 'read:repository'),
    nameless: await token('write:issue'),
  };
  return { url, tokens, api };
}

test.runIf(wanted)('publishing and tracking on a real Gitea', async () => {
  const { url, tokens, api } = await startGitea();
  await api('bot', 'POST', '/user/repos', { name: 'notes' });
  const issue = (number: number) => api('bot', 'GET', `/repos/bot/notes/issues/${number}`);
  const as = (GITHUB_TOKEN: string) => ({
    publish: 'bot/notes',
    env: { GITHUB_API_URL: `${url}/api/v1`, GITHUB_SERVER_URL: url, GITHUB_TOKEN },
    pause: async () => {},
  });
  const story = new Story();
  const actions = async () => {
    const { problems, postings } = await story.check(as(tokens.bot));
    expect(problems).toEqual([]);
    return postings.map(({ action }) => action);
  };

  expect(await actions()).toEqual(['create']);
  expect(await actions()).toEqual([]);
  const { title, body } = await issue(1);
  expect(title).toBe(STATUS);

  // Ann copies the status issue, the owner closes the real one, and more issues push it off the first page.
  await api('ann', 'POST', '/repos/bot/notes/issues', { title, body });
  await api('bot', 'PATCH', '/repos/bot/notes/issues/1', { state: 'closed' });
  for (const title of ['One', 'Two']) await api('bot', 'POST', '/repos/bot/notes/issues', { title });

  story.release();
  await story.checkAndLose(as(tokens.bot));
  expect(await actions()).toEqual(['found']);
  expect(await issue(5)).toMatchObject({ title: RELEASED, user: { login: 'bot' } });
  expect(await issue(1)).toMatchObject({ state: 'closed', body: expect.stringContaining(`${url}/bot/notes/issues/5`) });
  expect(await issue(2)).toMatchObject({ body });

  expect((await story.check(as(tokens.nameless))).problems[0].message).toContain('lacks the scope read:user');
  expect(await issue(6)).toBe(404);

  const widget = (path: string, body?: object) => api('bot', body ? 'POST' : 'GET', `/repos/acme/widget/${path}`, body);
  await api('bot', 'POST', '/orgs', { username: 'acme' });
  await api('bot', 'POST', '/orgs/acme/repos', { name: 'widget', auto_init: true, default_branch: 'main' });
  await widget('issues', { title: 'It breaks' });
  await widget('contents/fix.txt', { content: btoa('fixed'), new_branch: 'fix' });
  await widget('pulls', { title: 'Fix it', body: 'Fixes #1', head: 'fix', base: 'main' });
  // Gitea refuses the merge until it has looked for conflicts.
  await vi.waitFor(async () => expect(await widget('pulls/2/merge', { Do: 'squash' })).toEqual({}), {
    timeout: 60_000,
    interval: 300,
  });
  const { merge_commit_sha: commit } = await widget('pulls/2');
  const ask = tracker({ url: `${url}/api/v1`, token: tokens.bot, env: { GITHUB_SERVER_URL: url } });
  expect(await ask(1, 2)).toMatchObject([
    { kind: 'issue', state: 'closed', closedBy: { pr: 2, commit } },
    { kind: 'pr', state: 'merged', mergeCommit: commit },
  ]);
});
