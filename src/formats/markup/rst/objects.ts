import { anchorHtml, atLine, escaped } from '../written-html.js';
import type { Directive } from './directive.js';
import type { Document } from './document.js';
import { Cursor, dedented, lineOf } from './lines.js';
import { writeField } from './lists.js';

const OBJECT =
  /^(?:std:)?(?:option|cmdoption|envvar|confval|describe|object)$|^(?:py:)?(?:function|method|classmethod|staticmethod|attribute|property|data|class|exception|decorator)$|^(?:js|c|cpp|rst|http):/;

/** Whether the directive describes something that has a name, such as an option or a function. */
export function isObject(name: string): boolean {
  return OBJECT.test(name);
}

export async function object({ name, head, options, body, line }: Directive, document: Document): Promise<void> {
  const kind = name.replace(/^.*:|^cmd/, '');
  const lead = kind === 'class' || kind === 'exception' ? `${kind} ` : '';
  document.write(`<dl class="std ${kind}">`);
  for (const { text, number } of head) {
    const anchors = anchorsOf(kind, text, document.program).map(anchorHtml).join('');
    document.write(`<dt ${atLine(number)}>${anchors}${lead}${escaped(text)}</dt>`);
  }
  document.write('<dd>');
  for (const field of kind === 'confval' ? ['Type', 'Default'] : []) {
    const value = options.get(field.toLowerCase());
    if (value) await writeField(field, [lineOf(value, line)], line, document);
  }
  await document.read(dedented(body));
  document.write('</dd></dl>');
}

function anchorsOf(kind: string, signature: string, program?: string): string[] {
  if (kind === 'envvar' || kind === 'confval') return [sphinxId(`${kind}-${signature}`)];
  if (kind !== 'option') return /^[\w.]+/.exec(signature) ?? [];
  const prefix = program && program !== 'None' ? `cmdoption-${program}` : 'cmdoption';
  const names = signature.split(', ').map((spelling) => spelling.split(/[\s=[]/)[0] ?? '');
  return names.map((name) => sphinxId(`${prefix}-${name.startsWith('-') ? '' : 'arg-'}${name}`));
}

/** Unlike the id of a section, that of an object keeps its case, dots and underscores. */
function sphinxId(name: string): string {
  return name.replace(/[^\w.]+/g, '-').replace(/-$/, '');
}

export async function glossary({ body }: Directive, document: Document): Promise<void> {
  const cursor = new Cursor(dedented(body));
  document.write('<dl>');
  while (cursor.next()) {
    for (const { text, number } of cursor.takeWhile(({ text, indent }) => text !== '' && indent === 0)) {
      const [term = ''] = text.split(' : ');
      document.inline('dt', term, number, anchorHtml(sphinxId(`term-${term}`)));
    }
    await document.read(cursor.takeIndented(), 'dd');
  }
  document.write('</dl>');
}
