import { plainValue } from '../../base/value.js';
import { nearest } from '../../base/words.js';
import { folded, isCompound } from '../../code/names.js';
import type { Mention } from '../../prose/mentions.js';
import { kindOfName, type Setting } from '../../settings/setting.js';
import { doubtsAmong } from '../doubts.js';
import { type Candidate, candidateAt, mendIn, outcomeOf, type Rule } from '../finding.js';
import { checkNames, lookupOf } from '../names/check-names.js';
import { placeKey } from '../names/keys.js';
import type { Lookup } from '../names/unknown.js';

/** A value that stands for another, as `FORMAT`, `string` and `<level>` do, is not held against anything. */
const LITERAL = /^(-?\d+(\.\d+)?|[a-z][a-zA-Z\d_-]*)$/;
const STAND_IN =
  /^(null|none|nil|bool(ean)?|int(eger)?|u?int\d*|number|float|str(ing)?|value|foo\w*|bar|xxx+|(my|your|some)[_-].*)$/;
const TABLE = 'of a table';
const SWITCH = /^(true|false|yes|no|on|off|[01ynft])$/;

/** A program refuses a key or flag that it does not know, but never hears of such a variable. */
function isInExample({ form, name }: Mention): boolean {
  return form === 'shown' && kindOfName(name) !== 'variable';
}

export const unknownName: Rule = {
  kind: 'unknown-name',
  description:
    'The docs name a setting, command, identifier, route, metric, label or file that the source does not have.',
  compares: 'names',
  async find(audited) {
    const names = (await audited.shared(checkNames)).filter(({ mention }) => !isInExample(mention));
    const found = names.flatMap(({ finding }) => finding ?? []);
    return outcomeOf(found, names.length);
  },
};

export const badExample: Rule = {
  kind: 'bad-example',
  description: 'A config example or command line has a key, flag or value that the program would refuse.',
  compares: 'keys and flags of examples',
  async find(audited) {
    const lookup = await audited.shared(lookupOf);
    const shown = (await audited.shared(checkNames)).filter(({ mention }) => isInExample(mention));
    const found = shown.flatMap(({ mention, finding }) => finding ?? badValue(mention, lookup) ?? []);
    return outcomeOf(found, shown.length);
  },
};

function badValue(mention: Mention, lookup: Lookup): Candidate | undefined {
  const { name, sentence } = mention;
  const value = /^\[[\w.-]+\]$/.test(sentence.text) ? TABLE : plainValue(mention.value ?? '');
  if (value !== TABLE && (!LITERAL.test(value) || STAND_IN.test(value) || folded(name).endsWith(folded(value))))
    return undefined;
  const settings = settingsOf(mention, lookup);
  const [setting] = settings;
  const takes = settings.map((each) => refusal(value, each, mention));
  if (!setting || takes.includes(undefined)) return undefined;
  const { choices, citation } = setting;
  const meant = choices && nearest(value, choices, 2);
  const isInCode = choices !== undefined && lookup.code.hasLiteral(`"${value}"`);
  return candidateAt(sentence, {
    subject: name,
    summary: `An example gives ${name} the value ${value}, but it takes ${takes[0]}.${meant ? ` It has ${meant}.` : ''}`,
    value: value === TABLE ? undefined : value,
    against: lookup.audited.cite(citation),
    doubts: doubtsAmong(isInCode && !meant && 'other-value-name'),
    mend:
      meant && /^[\w-]+$/.test(meant) && value.length > 4 && meant[0] === value[0] && !/\d/.test(meant + value)
        ? mendIn(sentence, value, meant, sentence.text.lastIndexOf(value))
        : undefined,
    identity: [name, value],
    says: `${name} takes ${value}.`,
    has: sentence.text,
  });
}

function settingsOf(mention: Mention, lookup: Lookup): Setting[] {
  const { name, program, subcommand, sentence } = mention;
  const flags = lookup.audited.catalog().findAll(name);
  if (kindOfName(name) === 'key' || flags.length === 0)
    return (
      placeKey(mention, lookup)?.walks.flatMap(({ node, stuckAt }) => (stuckAt === undefined ? node.settings : [])) ??
      []
    );
  // Another command may declare a flag of this name in a way that was not read.
  const isTheOnly = lookup.code.filesWith(`"${name.slice(2)}"`).length <= flags.length;
  // A flag of that name means something else to each subcommand, and a reader may not tell whose it is.
  const isMeant = ({ command }: Setting): boolean =>
    command ? sentence.text.includes(` ${command} `) : !/^[a-z]+$/.test(subcommand ?? '') || isCompound(name);
  return program !== undefined && isTheOnly ? flags.filter(isMeant) : [];
}

/** What the setting takes, if that is not this value. */
function refusal(value: string, { type, choices }: Setting, { isLoose }: Mention): string | undefined {
  if (value === TABLE && type !== 'boolean') return undefined;
  if (choices?.length && choices.every((choice) => !/[{ ]/.test(choice)) && type !== 'boolean')
    return choices.some((choice) => folded(choice) === folded(value)) ? undefined : `only ${choices.join(', ')}`;
  if (type === 'boolean') return isLoose || SWITCH.test(value) ? undefined : 'true or false';
  return (type === 'integer' || type === 'number') && !isLoose && /^(true|false)$/.test(value) ? 'a number' : undefined;
}
