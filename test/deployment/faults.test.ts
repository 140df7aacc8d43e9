import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stilltrue } from '../support/cli.js';
import { tempFolder } from '../support/folder.js';
import { TestUpstream } from '../support/upstream.js';
import { MAP, pod, release } from './support.js';

const program = (retries, more) => `import argparse, os
retries = int(os.environ.get("WIDGET_RETRIES", "${retries}"))
port = int(os.environ.get("WIDGET_PORT", "80"))
parser = argparse.ArgumentParser()
parser.add_argument("--token", default="")
${more}`;
const OLD = `proxy = os.environ.get("WIDGET_PROXY", "")
parser.add_argument("--legacy-mode", default="no")
parser.add_argument("-w", "--workers", default=1)
`;
const chart = (version, values) => ({
  'other/Chart.yaml': `apiVersion: v2\nname: other\nversion: ${version}\n`,
  'other/values.yaml': `retries: 2\nsize: ${version[2]}`,
  'widget/Chart.yaml': `apiVersion: v2\nname: widget\nversion: ${version}\n`,
  'widget/values.yaml': values,
  'other/templates/all.yaml': 'a: {{ .Values.retries }} {{ .Values.size }}',
  'widget/templates/all.yaml': 'a: {{ .Values.name }} {{ .Values.retries }} {{ .Values.probe.period }}',
});

function gate(before, after) {
  const upstream = new TestUpstream(before).tag('v1.0.0');
  upstream.commit(after);
  upstream.tag('v1.1.0');
  const flags = ['--repo', 'acme/widget', '--git', upstream.folder, '--offline', '--cache', tempFolder()];
  return async (files, folder = tempFolder(files)) => {
    const config = `${folder}/${Object.keys(files)[0]}`;
    const run = await stilltrue(folder, [
      'upgrade',
      'v1.0.0',
      ...flags,
      '--config',
      config,
      '--fail-on',
      'affects-you',
    ]);
    expect(run.stdout + run.stderr).not.toContain('hunter');
    return run;
  };
}

const APP = 'image: acme/widget:1.0.0';
const SAFE = 'environment: { WIDGET_RETRIES: 2 }';
const compose = (...services) => ({ 'compose.yml': `services:\n${services.map((each) => `  ${each}\n`).join('')}` });
const PROXY = 'WIDGET_RETRIES=2\nWIDGET_PROXY=hunter2\n';
const RETRIES = "env: [{ name: WIDGET_RETRIES, value: '2' }]";
const command = (line) => compose(`app: { ${APP}, ${SAFE}, command: ${JSON.stringify(line)} }`);

test('each way of giving a program its config has the right exit status', async () => {
  const run = gate({ 'widget/main.py': program(2, OLD) }, { 'widget/main.py': program(3, '') });
  const base = `services: { app: { ${APP}, environment: [WIDGET_RETRIES=2, WIDGET_PROXY=hunter2] } }`;
  const rows = [
    [0, compose(`app: { ${APP}, ${SAFE} }`, 'widget-db: { image: pg, environment: [WIDGET_PROXY=1] }')],
    [
      0,
      { ...compose(`app: { ${APP}, env_file: a.env }`), 'a.env': '; note\nPASSWORD="hunter2\nWIDGET_RETRIES=2\nB="x"' },
    ],
    [1, { ...compose(`app: { ${APP}, env_file: a.env }`), 'a.env': PROXY }],
    [3, compose(`app: { ${APP}, env_file: a.env }`), 'a.env'],
    [1, { 'compose.yml': 'include: [more/b.yml]', 'more/b.yml': base }],
    [3, { 'compose.yml': 'include: [more/b.yml]' }, 'more/b.yml'],
    [1, { ...compose('web: { extends: { file: b.yml, service: app } }'), 'b.yml': base }],
    [3, compose('web: { extends: { file: b.yml, service: app } }'), 'b.yml'],
    [
      1,
      {
        'p.yml': `${pod('envFrom: [{ configMapRef: { name: app }, prefix: WIDGET_ }]')}---\n${MAP}  { RETRIES: a, PROXY: b }`,
      },
    ],
    [
      0,
      {
        'p.yml': pod('envFrom: [{ configMapRef: { name: app }, prefix: WIDGET_ }]'),
        'm.yml': `${MAP}  { RETRIES: '2' }`,
      },
    ],
    [3, { 'p.yml': pod('envFrom: [{ secretRef: { name: far-away } }]') }, 'far-away'],
    [3, { 'c.toml': '' }],
    [
      1,
      compose(
        `app: { image: '\${IMAGE}', environment: [WIDGET_RETRIES=2, WIDGET_PROXY=x] }`,
        'widget-db: { image: pg }',
      ),
    ],
    [1, compose(`web: { ${APP}, ${SAFE} }`, 'worker: { build: ., environment: [WIDGET_RETRIES=2, WIDGET_PROXY=x] }')],
    [1, compose(`widget.example.com: { ${APP}, environment: [WIDGET_RETRIES=2, WIDGET_PROXY=x] }`)],
    [1, compose(`web: { ${APP}, ${SAFE} }`, `worker: { ${APP} }`)],
    [
      1,
      {
        'p.yml': `${pod("env: [{ name: WIDGET_PORT, value: '1' }]")}  initContainers: [{ name: first, ${APP}, ${RETRIES} }]`,
      },
    ],
    [1, command('sh -c "migrate && widget --legacy-mode yes"')],
    [1, command(['sh', '-c', "# it's the start\nwidget --legacy-mode yes"])],
    [0, command('sh -c "migrate --legacy-mode && widget"')],
    [1, command('--token hunter#2 --legacy-mode yes')],
    [0, { 'p.yml': `${pod(RETRIES)}  initContainers: [{ name: a, ${APP}, command: [sh, -c, 'cp a b; chown 1 b'] }]` }],
    ...[
      [0, "command: [sh, -ec, 'mkdir a; python -']"],
      [0, 'command: [/scripts/prepare.sh]'],
      [1, 'command: [python, -m, widget]'],
      [1, 'args: [migrate]'],
      [1, 'command: [python, a.py], restartPolicy: Always'],
      [1, `command: [python, a.py], env: [{ name: WIDGET_PROXY, value: hunter2 }]`],
    ].map(([status, init]) => [status, { 'p.yml': `${pod(RETRIES)}  initContainers: [{ name: a, ${APP}, ${init} }]` }]),
    ...[
      [0, 'service_completed_successfully'],
      [1, 'service_started'],
    ].map(([status, condition]) => [
      status,
      compose(
        `app: { ${APP}, ${SAFE}, depends_on: { a: { condition: ${condition} } } }\n  a: { ${APP}, entrypoint: a.sh }`,
      ),
    ]),
    [1, command('-w4')],
    [1, command('--legacy yes')],
    [1, { 'a.env': 'export WIDGET_RETRIES=2 WIDGET_PROXY=hunter2' }],
    [1, { 'run.sh': '# start it\ndocker run -d -e WIDGET_RETRIES=2 \\\n  -e WIDGET_PROXY=hunter2 acme/widget:1.0.0' }],
    [0, { 'run.txt': 'docker run --rm -e WIDGET_RETRIES=2 acme/widget:1.0.0' }],
    [1, compose(`app: { ${APP}, environment: { WIDGET_PORT: 1, WIDGET_RETRIES: } }`)],
    [
      1,
      {
        ...compose(`app: { ${APP}, ${SAFE} }`),
        'compose.override.yml': 'services: { app: { environment: { WIDGET_RETRIES: !reset null, WIDGET_PORT: 1 } } }',
      },
    ],
    [1, { 's.yml': `${MAP.replace('ConfigMap', 'Secret')}  app.env: ${Buffer.from(PROXY).toString('base64')}` }],
    [1, { 'w.service': '[Service]\nEnvironment="WIDGET_RETRIES=2"\nExecStart=/bin/widget \\\n  --legacy-mode yes' }],
    [0, { 'w.service': '[Unit]\nAfter=a\n[Service]\nEnvironment=A=1 WIDGET_RETRIES=2\nExecStart=/bin/widget' }],
  ];
  for (const [status, files, named = ''] of rows) {
    const { status: got, stdout } = await run(files);
    expect.soft(got, `${JSON.stringify(files)}\n${stdout}`).toBe(status);
    expect.soft(stdout).toContain(named);
  }

  // What lies outside the config's folder is not read, even through a link.
  const outside = tempFolder({ 'a.env': PROXY });
  for (const path of [`${outside}/a.env`, 'link.env', 'linked/a.env']) {
    const files = compose(`app: { ${APP}, env_file: ${path} }`);
    const folder = tempFolder(files);
    symlinkSync(`${outside}/a.env`, `${folder}/link.env`);
    symlinkSync(outside, `${folder}/linked`);
    expect(await run(files, folder)).toMatchObject({ status: 3, stdout: expect.stringContaining('outside') });
  }
});

test('each way of giving a chart its values has the right exit status', async () => {
  const run = gate(
    chart('1.0.0', 'name: a\nretries: 2\nprobe:\n  period: 10\n'),
    chart('1.1.0', 'name: a\nretries: 3\nprobe:\n  period: 20\n'),
  );
  const safe = '{ retries: 2, probe: { period: 1 } }';
  const argo = (helm) => ({
    'app.yml': `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: { name: a }\nspec:\n  source: { chart: widget, repoURL: example.com, targetRevision: 1.0.0, helm: ${helm} }`,
  });
  const rows = [
    [0, { 'r.yml': release('a', safe) }],
    [1, { 'r.yml': release('a', '{ retries: 2 }') }],
    [1, { 'r.yml': `${release('a', safe)}---\n${release('b', '{ name: b }')}` }],
    [0, { 'values.yaml': `first: ${safe}\nsecond: ${safe}` }],
    [1, { 'values.yaml': `first: ${safe}\nsecond: { name: b }` }],
    [0, { 'values.yaml': 'retries: 2\nprobe: null' }],
    [1, { 'values.yaml': 'retries: 2\nname: a\nprobe.period: 1' }],
    [0, { 'values.yaml': 'retries: 2\nprobe: !include probe.yaml', 'probe.yaml': 'period: 1' }],
    [3, { 'values.yaml': 'name: a\nretries: 2\nprobe: !include probe.yaml' }],
    [0, argo("{ values: 'retries: 2', parameters: [{ name: probe.period, value: '1' }] }")],
    [1, argo('{ valuesObject: { retries: 2 } }')],
  ];
  for (const [status, files] of rows) {
    const { status: got, stdout } = await run(files);
    expect.soft(got, `${JSON.stringify(files)}\n${stdout}`).toBe(status);
  }
});
