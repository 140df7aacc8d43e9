import { plainValue } from '../../base/value.js';
import type { ReadContext } from '../../claims/evidence/reader.js';
import type { Finder, Lead } from './finder.js';
import { leadsOf } from './links.js';
import type { GuideSentence } from './sentences.js';
import { type Around, type GuideValue, valueStated } from './stated-value.js';
import type { Quotation, Token } from './tokens.js';

/** Something of the project's that a sentence names. */
export type Named = { name: string } & ({ lead: Lead; stated?: GuideValue } | { missing: string });

/** No value stands further than this from its name. */
const AROUND = 200;

/** `text` is what the tokens were taken from. */
export async function namesIn(text: string, tokens: Token[], isSample: boolean, finder: Finder): Promise<Named[]> {
  const leads = await Promise.all(tokens.map(({ name, looks }) => finder.declared(name, looks)));
  const names = tokens.filter(({ looks }, index) => looks === 'code' || (looks !== 'word' && leads[index]?.length));
  const named: Named[] = [];
  let next = 0;
  for (const [index, token] of tokens.entries()) {
    const { name, looks, start, end } = token;
    while ((names[next]?.start ?? end) < end) next++;
    const previous = names[names[next - 1] === token ? next - 2 : next - 1];
    const around = {
      before: text.slice(Math.max(previous?.end ?? 0, start - AROUND), start),
      after: text.slice(end, Math.min(names[next]?.start ?? text.length, end + AROUND)).replace(/^`/, ''),
    };
    const chosen = choose(leads[index] ?? [], isSample ? undefined : around);
    if (chosen && (looks !== 'word' || chosen.stated)) named.push({ name, ...chosen });
    if (chosen || looks !== 'code' || isSample) continue;
    const lead = await finder.used(name);
    named.push(lead ? { name, lead } : { name, missing: finder.whyMissing(name) });
  }
  return named;
}

/** Of several things with one name, the guide means the one whose value it states. */
function choose(leads: Lead[], around: Around | undefined): { lead: Lead; stated?: GuideValue } | undefined {
  const valued = leads.map((lead) => {
    const { evidence, read } = lead;
    const isMessage = 'key' in evidence;
    const stated = around && read && valueStated(around, read, !isMessage && !('setting' in evidence));
    return { lead, stated };
  });
  return valued.length === 1 ? valued[0] : valued.find(({ stated }) => stated?.agrees);
}

export async function messagesIn(quotations: Quotation[], finder: Finder): Promise<Named[]> {
  const named: Named[] = [];
  for (const { text: name, isMessage } of quotations) {
    const lead = await finder.quoted(name);
    if (lead) named.push({ name, lead, stated: lead.read && { value: plainValue(lead.read.value), agrees: true } });
    else if (isMessage) named.push({ name, missing: finder.whyMissing(name) });
  }
  return named;
}

export async function linksIn({ links }: GuideSentence, finder: Finder, context: ReadContext): Promise<Named[]> {
  const named: Named[] = [];
  for (const name of new Set(links)) {
    const { evidence, isOwn } = await leadsOf(name, context);
    const lead = await finder.first(evidence);
    if (lead) named.push({ name, lead });
    else if (isOwn) named.push({ name, missing: 'no such page, heading or file could be read' });
  }
  return named;
}
