import { posix } from 'node:path';
import { lineFinder } from '../../formats/lines.js';
import { Collector } from '../collector.js';
import { ASSIGNMENT, scriptCommands, type Word } from '../commands.js';
import { beside, type Deployment } from '../deployment.js';
import type { Instance, Pin, Place, Workload } from '../instance.js';
import { imagePin } from '../pins.js';
import type { TextFormat } from './formats.js';

export const DOCKERFILE = /(^|[/.])(Docker|Container)file([.-][\w.-]+)?(?<!\.(md|dockerignore))$/i;
const INSTRUCTION = /^[ \t]*([a-z]+)[ \t]+((?:.*\\[ \t]*\n(?:[ \t]*(?:#.*)?\n)*)*.*)/gim;

interface Instruction extends Word {
  name: string;
}

interface Stage {
  name: string;
  place: Place;
  pin?: Pin;
  /** With those of the stages that it is built on. */
  instructions: Instruction[];
}

export const dockerfile: TextFormat = {
  name: 'Dockerfile',
  takes: (path) => DOCKERFILE.test(path),
  async workloads(file, text, deployment) {
    const lineAt = lineFinder(text);
    const [stages, copied, args]: [Stage[], Workload[], Map<string, Word>] = [[], [], new Map()];
    const pinOf = (typed: string, place: Place): Pin | undefined => {
      let from = place;
      const image = typed.replace(/\$\{?(\w+)(?::-([^}]*))?\}?/g, (all, name: string, fallback?: string) => {
        const arg = args.get(name);
        if (arg && /\d/.test(arg.text)) from = arg.place;
        return arg?.text ?? fallback ?? all;
      });
      return image === 'scratch' ? undefined : imagePin(image, from, text);
    };
    const withoutHeredocs = text.replace(/<<-?["']?(\w+)[\s\S]*?\n\1$/gm, (part) => part.replace(/./g, ' '));
    for (const { 1: word = '', 2: rest = '', index } of withoutHeredocs.matchAll(INSTRUCTION)) {
      const place = { file, line: lineAt(index) };
      const name = word.toUpperCase();
      const instruction = { name, place, text: rest.replace(/\\[ \t]*\n|^[ \t]*(#.*)?\n/gm, '\\\n') };
      const [first = '', , alias = ''] = operandsOf(instruction).map((each) => each.text);
      const [, arg, value = ''] = ASSIGNMENT.exec(first) ?? [];
      const source = /--from=(\S+[:/]\S+)/.exec(rest)?.[1];
      if (name === 'COPY' && source) copied.push({ pin: pinOf(source, place), instances: async () => [] });
      if (name === 'ARG' && arg && stages.length === 0) args.set(arg, { place, text: value });
      if (name === 'FROM') {
        const base = stages.find((stage) => stage.name === first);
        const pin = base ? base.pin : pinOf(first, place);
        stages.push({ name: alias, place, pin, instructions: [...(base?.instructions ?? [])] });
      } else stages.at(-1)?.instructions.push(instruction);
    }
    const built = stages.map((stage) => ({
      pin: stage.pin,
      instances: async () => [await instanceOf(stage, stage === stages.at(-1), deployment)],
    }));
    return [...built, ...copied];
  },
};

/** The words of an instruction, whether as a list in JSON or as a line, without its own options. */
function operandsOf({ name, text, place }: Instruction): Word[] {
  const isList = text.startsWith('[');
  const words = scriptCommands(isList ? text.replace(/("(?:\\.|[^"\\])*")|[[\],]/g, '$1 ') : text, place).flat();
  return /^(CMD|ENTRYPOINT)$/.test(name) ? words : words.filter((word) => !word.text.startsWith('--'));
}

const COPIED_CONFIG = /\.(ya?ml|toml|ini|conf|cnf|cfg|properties)$|conf|\wfile$/i;

async function instanceOf(stage: Stage, isLast: boolean, deployment: Deployment): Promise<Instance> {
  const config = new Collector(deployment);
  for (const instruction of stage.instructions) {
    const { name, text, place } = instruction;
    const words = operandsOf(instruction);
    const [first = '', ...rest] = words.map((word) => word.text);
    if (name === 'ENV' && !ASSIGNMENT.test(first)) config.variable(first, rest.join(' '), place);
    else if (name === 'ENV') config.command(words);
    else if (/^(COPY|ADD)$/.test(name) && !text.includes('--from') && isLast) {
      const target = rest.pop() ?? '';
      // What is copied whole is the user's own program, and no config of the image's.
      for (const source of [first, ...rest].filter((each) => COPIED_CONFIG.test(each))) {
        const path = target.endsWith('/') || target === '.' ? posix.join(target, posix.basename(source)) : target;
        await config.mount(beside(place.file, source), place, path);
      }
    }
  }
  const last = (word: string): Word[] =>
    stage.instructions
      .filter(({ name }) => name === word)
      .slice(-1)
      .flatMap(operandsOf);
  await config.start({ entrypoint: last('ENTRYPOINT'), command: last('CMD') });
  if (deployment.named.length === 0) config.skip(stage.place, 'the container that runs it', 'it may be given more');
  return config.instance('container', stage.name || posix.basename(stage.place.file), stage.place, stage.pin);
}
