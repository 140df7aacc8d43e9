import { posix } from 'node:path';
import { env } from '../../formats/data/env.js';
import { configFormatOf, dataFormatOf } from '../../formats/data/formats.js';
import { keyValue } from '../../formats/data/key-value.js';
import { Collector } from '../collector.js';
import { ASSIGNMENT, scriptCommands, type Word } from '../commands.js';
import { beside, type Deployment } from '../deployment.js';
import type { Instance, Workload } from '../instance.js';
import { imagePin } from '../pins.js';
import type { TextFormat } from './formats.js';
import { addSetValue } from './release.js';

/** The options of `docker run` and `helm install` that take no value. */
const SWITCH =
  /^(-[ditPq]+|--(rm|init|privileged|read-only|detach|interactive|tty|publish-all|replace|no-healthcheck|install|create-namespace|wait|atomic|debug|devel|force|dry-run|reuse-values|reset-values|generate-name|cleanup-on-fail))$/;

const DIRECTIVE = /^[ \t]*(\w+)[ \t]*=[ \t]*(?:[-@+!](?=[/.]))?((?:.*\\\n)*.*)/gm;

/** A shell script, or a line of one. It is not run. */
export const script: TextFormat = {
  name: 'shell',
  takes(path, text) {
    if (/\.(sh|bash|zsh)$|(^|\/)Procfile$/i.test(path) || /^#!.*sh\b/.test(text)) return true;
    const format = dataFormatOf(path) ? undefined : configFormatOf(path, text);
    return (format === keyValue || format === env) && /^(?![#;])[^\n"']*\s--?[a-z]/m.test(text);
  },
  async workloads(file, text, deployment) {
    const config = new Collector(deployment);
    const instances: Instance[] = [];
    for (const words of scriptCommands(text, { file })) {
      const line = words.map((word) => word.text).join(' ');
      const [first, second] = words;
      const runs = words.findIndex((word) => /^(run|create|install|upgrade|template)$/.test(word.text));
      if (/(^|[ /])(docker|podman|nerdctl) (container )?(run|create) /.test(line))
        instances.push(await container(words.slice(runs + 1), file, deployment));
      else if (/(^|[ /])helm (install|upgrade|template) /.test(line))
        instances.push(await helm(words.slice(runs + 1), file, deployment));
      else if (second && /^(source|\.)$/.test(first?.text ?? ''))
        await config.envFile(beside(file, second.text), second.place, second.text);
      else config.command(words);
    }
    const all = instances.length > 0 ? instances : [config.instance('files', '', { file })];
    return all.map((instance): Workload => ({ pin: instance.pin, instances: async () => [instance] }));
  },
};

/** A systemd unit, or the file from which Podman makes one. */
export const unit: TextFormat = {
  name: 'systemd',
  takes: (path, text) =>
    /\.(service|container)$/i.test(path) || (/^\[Service\]/m.test(text) && /^(ExecStart|Environment\w*)=/m.test(text)),
  async workloads(file, text, deployment) {
    const config = new Collector(deployment);
    const inner: Workload[] = [];
    let pin: Instance['pin'];
    for (const { 1: name = '', 2: value = '', index } of text.matchAll(DIRECTIVE)) {
      const before = text.slice(0, index).replace(/.+/g, '');
      const place = { file, line: before.length + 1 };
      if (name === 'Image') pin = imagePin(value, place, text);
      else if (name === 'EnvironmentFile') await config.envFile(beside(file, value.trim()), place, value.trim());
      else if (name === 'ExecStart' && /(docker|podman) run /.test(value))
        inner.push(...(await script.workloads(file, before + value, deployment)));
      else if (/^(Environment|Exec|ExecStart)$/.test(name)) config.command(scriptCommands(value, place).flat());
    }
    const instance = config.instance(pin ? 'container' : 'files', pin ? posix.basename(file) : '', { file }, pin);
    return inner.length > 0 ? inner : [{ pin, instances: async () => [instance] }];
  },
};

/** Splits a command into its options, each with its value, and the rest. With `stops`, the first operand ends them. */
function optionsOf(words: Word[], stops: boolean): { options: [string, Word][]; rest: Word[] } {
  const [options, rest, left]: [[string, Word][], Word[], Word[]] = [[], [], [...words]];
  for (let word = left.shift(); word; word = left.shift()) {
    const [, name, own] = /^(--[\w-]+|-\w)=?(.+)?/s.exec(word.text) ?? [];
    if (!name || (stops && rest.length > 0)) rest.push(word);
    else if (!SWITCH.test(word.text))
      options.push([name, own === undefined ? (left.shift() ?? word) : { ...word, text: own }]);
  }
  return { options, rest };
}

async function container(words: Word[], file: string, deployment: Deployment): Promise<Instance> {
  const config = new Collector(deployment);
  const { options, rest } = optionsOf(words, true);
  const [image, ...command] = rest;
  for (const [name, { text, place }] of options) {
    const [, variable = text, value = null] = ASSIGNMENT.exec(text) ?? [];
    const [source = '', target = source] = text.replace(/^\$(PWD|\{PWD\}|\(pwd\))/, '.').split(':');
    if (name === '-e' || name === '--env') config.variable(variable, value, place);
    else if (name === '--env-file') await config.envFile(beside(file, text), place, text);
    else if ((name === '-v' || name === '--volume') && /^[./]/.test(source))
      await config.mount(beside(file, source), place, target);
    else if (name === '-v' || name === '--volume') config.volume(place, target);
  }
  const given = (flag: string): Word[] => options.flatMap(([name, word]) => (name === flag ? word : []));
  await config.start({ entrypoint: given('--entrypoint'), command });
  const place = image?.place ?? { file };
  return config.instance('container', given('--name')[0]?.text ?? '', place, imagePin(image?.text, place));
}

async function helm(words: Word[], file: string, deployment: Deployment): Promise<Instance> {
  const config = new Collector(deployment);
  const { options, rest } = optionsOf(words, false);
  for (const [, { text, place }] of options.filter(([name]) => name === '-f' || name === '--values'))
    await config.valuesFile(beside(file, text), place, text);
  for (const [, { text, place }] of options.filter(([name]) => name.startsWith('--set'))) {
    for (const [, name, value] of text.matchAll(/([^=,]+)=(\{[^}]*\}|(?:\\,|[^,])*)/g))
      addSetValue(config, name, value?.startsWith('{') ? undefined : value, place);
  }
  const { text: chart = '', place = { file } } = rest.at(-1) ?? {};
  const version = options.find(([name]) => name === '--version')?.[1].text ?? 'latest';
  const name = chart.startsWith('oci://') ? chart.slice('oci://'.length) : posix.basename(chart);
  return config.instance('release', rest[0]?.text ?? '', place, { ...place, kind: 'chart', name, version });
}
