import { lastName, type Term } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import { ANY, type Default, keyBelow, kindOfName, type Setting } from '../setting.js';
import { isNamedForSettings } from './script/config-paths.js';
import { type Declared, declaredIn, settingsOf, typeNamed } from './script/declared.js';
import { defaultAround } from './script/fallback.js';
import { chainOf, entriesOf, type Property, propertiesOf } from './script/follow.js';
import { Modules } from './script/modules.js';
import { argument, type Call, type Code, callOf, is } from './script/scope.js';
import { callsIn, type Site } from './script/sites.js';
import { choicesOf, defaultOf, textOf } from './script/values.js';

const ROOT_NAME = /^_?(z|app|server|user|root|base)?(config(uration)?|options)(_?schema)?$/i;
const OBJECT = /^(object|strictObject|looseObject|extend|keys)$/;
/** A schema with more of its keys in capitals than this is for the environment, whatever it is called. */
const SHARE_OF_VARIABLES = 0.7;
const MAX_DEPTH = 8;

/** The keys of a schema for the environment or the config, in zod, or in Joi, yup or envalid, which look the same. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = new Modules(project);
  const users = await project.containing(['zod', 'joi', 'yup', 'envalid']);
  const named = users.filter(({ path }) => project.isNamed || isNamedForSettings(path));
  const candidates = new Set([...(await modules.load(named)), ...(await modules.containing(['process.env'], users))]);
  const walk = new Walk();
  const roots: [Term, Declared[]][] = [];
  for (const call of callsIn([...candidates], /^(object|strictObject|looseObject|extend|cleanEnv|createEnv)$/)) {
    const properties = await propertiesIn(call);
    const isNamed = project.isNamed && (!project.root || call.binding?.name === project.root);
    const isConfig =
      isNamed || (ROOT_NAME.test(call.binding?.name ?? '') && isNamedForSettings(call.scope.module.path));
    const variables = properties.filter(({ key }) => kindOfName(key) === 'variable');
    if (variables.length > properties.length * SHARE_OF_VARIABLES || (isConfig && isOutermost(call)))
      roots.push([call.term, await walk.table(properties, '', 0)]);
  }
  return settingsOf(roots.flatMap(([term, declared]) => (walk.nested.has(term) ? [] : declared)));
}

/** Whether a schema is the one that its statement names, and no part of that. */
function isOutermost({ parent, term }: Site): boolean {
  const inner = is(parent, 'call') ? parent.term.callee : is(parent, 'member') ? parent.term.of : undefined;
  return !parent || (inner === term && isOutermost(parent));
}

async function propertiesIn(call: Call): Promise<Property[]> {
  const name = lastName(call.term);
  if (name !== 'createEnv') return (await entriesOf(argument(call, name === 'cleanEnv' ? 1 : 0))) ?? [];
  const groups = await propertiesOf(argument(call, 0));
  return (await Promise.all(['server', 'client', 'shared'].map((group) => entriesOf(groups.get(group))))).flatMap(
    (each) => each ?? [],
  );
}

class Walk {
  /** The schemas that are tables of another. */
  readonly nested = new Set<Term>();

  table(properties: Property[], key: string, depth: number): Promise<Declared[]> {
    return declaredIn(properties, (property) => this.#setting(property, keyBelow(key, property.key), depth));
  }

  async #setting({ value, at }: Property, key: string, depth: number): Promise<Declared[]> {
    const chain = await schemaChain(value);
    const step = (names: RegExp): Call | undefined => chain.find(({ term }) => names.test(lastName(term)));
    const first = (names: RegExp): Code | undefined => {
      const call = step(names);
      return call && argument(call, 0);
    };
    const [base] = chain.slice(-1);
    const given =
      first(/^(default|prefault)$/) ??
      (await propertiesOf(base && !step(OBJECT) ? argument(base, 0) : undefined)).get('default');
    const { below, isOpen } = await this.#below(chain, key, depth);
    const unread = {
      kind: 'unknown',
      reason: 'its schema is built by code that was not followed',
      written: value.scope.module.text.slice(...value.term.at),
    } as const;
    const isTable = below.length > 0 && !step(/^(array|record)$/);
    const setting: Declared = {
      names: [key],
      default: isTable ? { kind: 'none' } : chain.length > 0 ? await defaultFor(given, key, value) : unread,
      type: chain.map(({ term }) => typeNamed(lastName(term))).findLast(Boolean),
      choices: await choicesOf(first(/^(enum|oneOf)$/)),
      description: await textOf(first(/^describe$/)),
      ...((isOpen || chain.length === 0) && { opaque: true }),
      citation: value.scope.module.cite(at),
    };
    return [setting, ...below];
  }

  async #below(chain: Call[], key: string, depth: number): Promise<{ below: Declared[]; isOpen: boolean }> {
    const below: Declared[] = [];
    let isOpen = depth >= MAX_DEPTH;
    for (const call of isOpen ? [] : chain) {
      const name = lastName(call.term);
      const entry = /^(array|record|items)$/.test(name) ? argument(call, call.term.args.length - 1) : undefined;
      if (OBJECT.test(name)) {
        this.nested.add(call.term);
        below.push(...(await this.table(await propertiesIn(call), key, depth + 1)));
      } else if (entry) {
        below.push(...(await this.#below(await schemaChain(entry), keyBelow(key, ANY), depth + 1)).below);
      }
      isOpen ||= /^(record|any|unknown|passthrough|catchall|looseObject|\w*[uU]nion|merge|lazy|or|and|custom)$/.test(
        name,
      );
    }
    return { below, isOpen };
  }
}

/** The calls that build a schema, with those of the schema that `preprocess` or `optional` wraps. */
async function schemaChain(code: Code, depth = 0): Promise<Call[]> {
  const chain = await chainOf(code);
  const base = chain.at(-1);
  const wrapped =
    base && depth < MAX_DEPTH && /^(preprocess|optional|nullable)$/.test(lastName(base.term))
      ? argument(base, base.term.args.length - 1)
      : undefined;
  return wrapped ? [...chain, ...(await schemaChain(wrapped, depth + 1))] : chain;
}

/** Where the schema of a variable has no default, the code that uses what was parsed may supply one. */
async function defaultFor(given: Code | undefined, key: string, { scope }: Code): Promise<Default> {
  if (given || kindOfName(key) !== 'variable') return defaultOf(called(given), key);
  const uses = scope.module.members().get(key) ?? [];
  const fallbacks = await Promise.all(uses.map((site) => defaultAround(site, key)));
  return fallbacks.find(({ kind }) => kind !== 'none') ?? { kind: 'none' };
}

/** A default may be given as a function that makes it. */
function called(code: Code | undefined): Code | undefined {
  return is(code, 'function') ? callOf(code) : code;
}
