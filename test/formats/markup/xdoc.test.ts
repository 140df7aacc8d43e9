import { expect, test } from 'vitest';
import { outline, sectionsOf } from './support.js';

const PAGE = `<?xml version="1.0"?>
<!DOCTYPE document>
<document>
  <properties><title>Widget</title><author>Acme</author></properties>
  <body>
    <section name="Tips &amp; tricks" id="tips">
      <macro name="toc"/>
      <p>Set&nbsp;<code>retries</code>,<br/>as in <a href="b.html">this</a>.</p>
      <source><![CDATA[<retries a="&amp;">2</retries>]]></source>
      <subsection name="All keys">
        <table><tr><th>Key</th><th>Default</th></tr><tr><td>wait</td><td/></tr></table>
        <macro name="snippet"><param name="file" value="a.txt"/></macro>
      </subsection>
    </section>
  </body>
</document>`;

test('XDoc is read as Maven shows it', async () => {
  const sections = await sectionsOf('xdoc/a.xml', PAGE);
  expect(outline(sections)).toEqual([
    'Tips & tricks #tips',
    'Set retries, as in this.',
    'code: <retries a="&amp;">2</retries>',
    'All keys #All_keys',
    'Key | Default',
    'wait | ',
    'unexpanded: <macro name="snippet">',
  ]);
  expect(sections[0]).toMatchObject({ line: 6, blocks: [{ line: 8, links: ['b.html'] }, { line: 9 }] });
});
