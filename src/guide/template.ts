import type { Liquid } from 'liquidjs';
import { codeOf, messageOf } from '../base/errors.js';
import { once } from '../base/once.js';
import { clip, nearest } from '../base/words.js';
import { code, link, text } from '../report/markdown.js';
import { Unchecked } from './lookup.js';
import { type GuideLine, GuideMistake } from './mistake.js';
import { StaleBlock, type TemplateScope } from './scope.js';

const RENDER_MS = 2000;
/** In characters and list entries. */
const MEMORY = 10_000_000;
const ARITHMETIC = [
  'abs',
  'at_least',
  'at_most',
  'ceil',
  'divided_by',
  'floor',
  'minus',
  'modulo',
  'plus',
  'round',
  'times',
];

const engine = once(async (): Promise<Liquid> => {
  const { Liquid } = await import('liquidjs');
  const liquid = new Liquid({
    // An empty set of templates keeps `include`, `render` and `layout` from reading the disk.
    templates: {},
    strictVariables: true,
    strictFilters: true,
    ownPropertyOnly: true,
    renderLimit: RENDER_MS,
    memoryLimit: MEMORY,
    timezoneOffset: 0,
    locale: 'en-US',
    outputEscape: asText,
  });
  for (const name of ARITHMETIC) {
    const builtIn = liquid.filters[name];
    if (typeof builtIn !== 'function') continue;
    liquid.registerFilter(name, function (...operands: unknown[]): number {
      const [first, ...rest] = operands.map((each) => (typeof each === 'boolean' ? each : asNumber(each, name)));
      return asNumber(builtIn.call(this, asNumber(first, name), ...rest), name);
    });
  }
  liquid.registerFilter('fixed', (value: unknown, digits: unknown = 0): string => {
    const places = asNumber(digits, 'fixed');
    const format = { minimumFractionDigits: places, maximumFractionDigits: places, useGrouping: false };
    return asNumber(value, 'fixed').toLocaleString('en-US', format);
  });
  // A "|" in a code span must be escaped inside a table and must not be outside one, so such a value stays plain text.
  const asCode = (value: unknown): string => (String(value).includes('|') ? asText(value) : code(String(value)));
  liquid.registerFilter('code', { raw: true, handler: asCode });
  const asLink = (label: unknown, url: unknown): string => link(asText(label), url ? String(url) : undefined);
  liquid.registerFilter('link', { raw: true, handler: asLink });
  return liquid;
});

/** Renders a template that starts at `place`. Throws `Unchecked` or `StaleBlock` where its facts do not allow that. */
export async function renderTemplate(
  template: string,
  scope: TemplateScope,
  { file, line }: GuideLine,
): Promise<string> {
  const { LiquidError } = await import('liquidjs');
  const liquid = await engine();
  try {
    return String(liquid.parseAndRenderSync(template, scope));
  } catch (error) {
    if (!(error instanceof LiquidError)) throw error;
    if (error.originalError instanceof Unchecked || error.originalError instanceof StaleBlock)
      throw error.originalError;
    const isInclude = codeOf(error.originalError) === 'ENOENT';
    const cause = isInclude ? 'a template cannot read files' : messageOf(error).replace(/, line:\d+, col:\d+$/, '');
    const { variableName = '' } = (error.originalError ?? {}) as { variableName?: string };
    const id = /^claims\.([^.]+)$/.exec(variableName)?.[1];
    const meant = id && nearest(id, Object.keys(scope.claims));
    throw new GuideMistake(
      { file, line: line + (error.token.getPosition()[0] ?? 1) - 1 },
      `in this template: ${cause}${meant ? `; did you mean ${meant}?` : ''}`,
    );
  }
}

function asText(value: unknown): string {
  if (typeof value === 'number') return String(value);
  // The writer may well print it into a table.
  return text(Array.isArray(value) ? value.join(', ') : String(value ?? '')).replaceAll('|', '\\|');
}

/** Liquid would count a word as 0, and a table of costs would come out wrong without a sign. */
function asNumber(value: unknown, filter: string): number {
  const number =
    typeof value === 'number' ? value : Number(typeof value === 'string' && value.trim() ? value : Number.NaN);
  if (!Number.isFinite(number)) throw new Error(`${filter} works on numbers, but got "${clip(String(value), 60)}"`);
  return number;
}
