import { expect, test } from 'vitest';
import { namePlaces } from '../../src/watch/name-places.js';
import { parseWatch } from '../../src/watch/parse.js';

const HEAD = '# Ours.\nrepo: a/b\nrelease: v1\nbranch: main\nclaims:\n  1.10:\n    evidence:\n';
const TAIL = '  other: { evidence: [{ file: z }] } # The end.\n';
const PLACE = { file: 'new, or so.py', symbol: ['B'] };
const ALSO = '{ file: "new, or so.py", symbol: B }';

function repaired(text: string) {
  const evidence = parseWatch(text.replace(/^\ufeff/, ''), 'w.yml', {}).content.claims?.['1.10']?.evidence ?? [];
  const result = namePlaces(text, [{ claim: { id: '1.10', says: '', evidence }, index: 0, places: [PLACE] }]);
  expect(parseWatch(result.replace(/^\ufeff/, ''), 'w.yml', {}).content.claims?.['1.10']?.evidence[0]).toHaveProperty(
    'also',
    expect.arrayContaining([PLACE]),
  );
  return result;
}

test.each([
  ['- { file: a.py, symbol: A, } # Why.', `- { file: a.py, symbol: A, also: ${ALSO}, } # Why.`],
  ['- file: a.py\n  symbol: A # Why.\n  # More.', `- file: a.py\n  symbol: A # Why.\n  also: ${ALSO}\n  # More.`],
  [
    '- file: a.py\n  symbol:\n    - A # One.\n    - C',
    `- file: a.py\n  symbol:\n    - A # One.\n    - C\n  also: ${ALSO}`,
  ],
  [
    '- file: a.py\n  also:\n    file: b.py # Then.\n  symbol: A',
    `- file: a.py\n  also:\n    - file: b.py # Then.\n    - ${ALSO}\n  symbol: A`,
  ],
  ['- { file: a.py, also: { file: b.py } }', `- { file: a.py, also: [{ file: b.py }, ${ALSO}] }`],
  ['- &one { file: a.py }\n- *one', `- &one { file: a.py, also: ${ALSO} }\n- *one`],
])('a new place is written into %j, and nothing else changes', (before, after) => {
  const whole = (evidence: string) => `${HEAD}${evidence.replace(/^/gm, '      ')}\n${TAIL}`;
  expect(repaired(whole(before))).toBe(whole(after));
  const onWindows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  expect(repaired(onWindows(whole(before)))).toBe(onWindows(whole(after)));
});

test('a watch whose lines end in a CR alone keeps them', () => {
  const text = `${HEAD}      - file: a.py\n        symbol: A\n${TAIL}`;
  expect(repaired(text.replaceAll('\n', '\r'))).toBe(repaired(text).replaceAll('\n', '\r'));
});
