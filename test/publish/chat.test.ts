import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { FakeIssues } from '../support/fake-issues.js';
import { serve } from '../support/server.js';
import { RELEASED, Story } from './story.js';

/** Slack's and Discord's webhooks. `statuses` are the next replies of each; 0 drops the reply to a stored message. */
async function chats(issues = 1) {
  const got = { slack: [], discord: [] };
  const statuses = { slack: [], discord: [] };
  const { url, requests } = await serve(async (request, response) => {
    const name = request.url.split('/')[1];
    const [message, status] = [await json(request), statuses[name].shift() ?? 200];
    if (status < 300) got[name].push(message);
    if (status === 0) request.socket.destroy();
    else response.writeHead(status, { location: request.url }).end(request.url);
  });
  const env = { STILLTRUE_SLACK_WEBHOOK: `${url}/slack/s3cret`, STILLTRUE_DISCORD_WEBHOOK: ` ${url}/discord/s3cret\n` };
  const story = new Story(issues);
  const check = (more = {}) => story.check({ env, pause: async () => {}, ...more });
  await check();
  return { got, statuses, requests, env, story, check };
}

test('each chat hears of a change once, with a link to its issue, and never of the baseline', async () => {
  const { got, requests, env, story, check } = await chats();
  const github = await FakeIssues.start();
  const options = { ...github.options, env: { ...env, ...github.env } };
  story.release();
  await check(options);
  await check(options);
  expect(got.slack).toMatchObject([{ text: RELEASED }]);
  expect(JSON.stringify(got.slack)).toContain('<https://github.com/me/notes/issues/1|');
  expect(got.discord).toHaveLength(1);
  expect(got.discord[0].content).toMatch(
    /#14 is released in v1\.1\.0.*\nhttps:\/\/github\.com\/me\/notes\/issues\/1$/s,
  );
  expect(requests.at(-1).url).toBe('/discord/s3cret?wait=true');
  expect(requests.at(-1).headers['user-agent']).toMatch(/^DiscordBot \(https:\S+, [\d.]+\)$/);
});

test('after an HTTP error the next run tells that chat alone', async () => {
  const { got, statuses, env, story, check } = await chats();
  story.release();
  statuses.slack.push(500, 429, 404, 302);
  const failed = await story.run(['check'], env);
  expect(failed.status).toBe(3);
  expect(failed.stdout).toContain('slack (STILLTRUE_SLACK_WEBHOOK): the webhook answered HTTP 500');
  const results = [await check(), await check(), await check()];
  expect(
    results.map(({ problems: [{ message, permanent }] }) => [/answered HTTP (\d+)/.exec(message)[1], permanent]),
  ).toEqual([
    ['429', undefined],
    ['404', true],
    ['302', true],
  ]);
  expect(JSON.stringify([failed, results, story.files()])).not.toContain('s3cret');
  expect(story.owed()).toEqual(['slack']);
  await check();
  expect([got.slack.length, got.discord.length, story.owed()]).toEqual([1, 1, []]);
});

test('a lost reply repeats a message rather than lose it', async () => {
  const { got, statuses, story, check } = await chats();
  story.release();
  statuses.discord.push(0);
  expect((await check()).problems).toHaveLength(1);
  await check();
  expect([got.slack.length, got.discord.length]).toEqual([1, 2]);
});

test('a dry run and an offline run send nothing, and the report waits', async () => {
  const { got, requests, story, check } = await chats();
  story.release();
  expect((await check({ dryRun: true })).postings.map(({ destination }) => destination)).toEqual(['slack', 'discord']);
  expect((await check({ offline: true })).problems).toHaveLength(2);
  expect(requests).toEqual([]);
  await check();
  expect(got.discord[0].content).toContain(`Report: ${story.reports()[1]}`);
});

test('upstream text pings nobody, and a long report keeps within the limits', async () => {
  const { got, story, check } = await chats(30);
  story.label('<!channel> <@U1> @everyone [a](https://x.example)', '&*'.repeat(40), '<'.repeat(80));
  await check();
  expect(JSON.stringify(got.slack)).not.toContain('<');
  expect(got.slack[0].text).toContain('&lt;!channel&gt;');
  for (const { text } of got.slack[0].blocks)
    expect([text.type, text.text.length <= 3000]).toEqual(['plain_text', true]);
  expect(got.discord[0].allowed_mentions).toEqual({ parse: [] });
  expect(got.discord[0].content).not.toMatch(/@everyone|https:\/\/|(?<!\\)[<[]/);
  expect(got.discord[0].content.length).toBeLessThanOrEqual(2000);
});

test('a mistyped address is refused without being shown', async () => {
  const { status, stderr } = await new Story().run(['check'], { STILLTRUE_SLACK_WEBHOOK: 'T0/B0/s3cret' });
  expect(status).toBe(2);
  expect(stderr).toContain('STILLTRUE_SLACK_WEBHOOK is no web address');
  expect(stderr).not.toContain('s3cret');
});

test('a change that a plain check finds is still delivered, once, by the next run that publishes', async () => {
  const { got, env, story, check } = await chats();
  const github = await FakeIssues.start();
  const options = { ...github.options, env: { ...env, ...github.env } };
  await check(options);
  story.release();
  expect(await story.check({ env: {} })).toMatchObject({ postings: [], problems: [] });

  const { postings } = await check(options);
  expect(postings).toContainEqual(expect.objectContaining({ action: 'create', title: RELEASED, done: true }));
  expect((await check(options)).postings).toEqual([]);
  expect([got.slack.length, got.discord.length]).toEqual([1, 1]);
});

test.each([
  ['ok', []],
  ['<!DOCTYPE html><h1>Sign in</h1>', ['slack']],
])('after a 200 with the body %s, the message is owed to %j', async (body, owed) => {
  const { url } = await serve((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(body),
  );
  const [story, options] = [new Story(), { env: { STILLTRUE_SLACK_WEBHOOK: url }, pause: async () => {} }];
  await story.check(options);
  story.release();
  await story.check(options);
  expect(story.owed()).toEqual(owed);
});
