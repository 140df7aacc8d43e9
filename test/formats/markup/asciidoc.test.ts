import { expect, test } from 'vitest';
import { contentOf, outline, read, sectionsOf } from './support.js';

const PAGE = `= Widget
:tries: 3

NOTE: It tries {tries} times.

== Read / write

|===
|Key |Default

|\`port\` |80
|===

[[wait]]wait:: How long.

include::partial$limits.adoc[tag=queue,leveloffset=+1]

[source,toml]
----
a = {b}
----

== Later

Since {version}.

include::gone.adoc[]
`;
const LIMITS = 'Left out.\n// tag::queue[]\n== Queue\n\nIt holds 100.\n// end::queue[]';

test('AsciiDoc gives sections, tables, entries and included text, each with its line', async () => {
  const files = { 'modules/ROOT/partials/limits.adoc': LIMITS };
  const sections = await sectionsOf('modules/ROOT/pages/a.adoc', PAGE, { files });
  expect(outline(sections)).toEqual([
    'Widget #',
    'Note',
    'It tries 3 times.',
    'Read / write #_read_write',
    'Key | Default',
    'port | 80',
    'wait',
    'How long.',
    'Queue #_queue',
    'It holds 100.',
    'code: a = {b}',
    'Later #_later',
    'Since {version}.',
    'unexpanded: include::gone.adoc[]',
    'unexpanded: {version}',
  ]);
  const [, settings, queue] = sections;
  expect(settings).toMatchObject({ line: 6, aliases: ['read-write', 'wait'], definitions: [{ anchors: ['wait'] }] });
  expect([settings.blocks[0].rows[0].line, queue.line]).toEqual([11, 16]);
  expect(queue.blocks[1]).toMatchObject({ language: 'toml', line: 19 });
});

test('an include never reads from the disk', async () => {
  const target = new URL(import.meta.url).pathname;
  expect(await read('a.adoc', `include::${target}[]`)).toEqual([expect.stringMatching(/^unexpanded: include::/)]);
});

test('what a page includes counts towards its limit', async () => {
  const files = { 'b.adoc': 'word\n\n'.repeat(100_000) };
  expect(await contentOf('a.adoc', 'include::b.adoc[]', { files })).toMatchObject({ fault: 'limit' });
});
