import { expect, test, vi } from 'vitest';
import { readSettings } from '../../src/settings/read-settings.js';
import { tempFolder } from '../support/folder.js';
import { TestUpstream } from '../support/upstream.js';

const FILES = {
  'widget/__init__.py': '',
  'widget/env.py':
    'import os\nfrom widget.limits import TRIES\nos.getenv("RETRIES", TRIES)\ndef knob(name, value):\n    return os.getenv(name, value)\n',
  'widget/limits.py': 'TRIES = 2\n',
  'widget/other.py': 'def step():\n    return 1\n',
};

test.each([
  ['a file that was only searched', 'other.py', 'def step():\n    return 2\n', false],
  ['an imported constant', 'limits.py', 'TRIES = 3\n', true],
  ['a first use of a library', 'other.py', 'import os\nos.getenv("WAIT", 5)\n', true],
  ['a first call of a wrapper', 'other.py', 'from widget.env import knob\nknob("WAIT", 5)\n', true],
  ['a line past the limit', 'other.py', `a = "${'x'.repeat(100_000)}"\n`, true],
  ['a new file', 'more.py', 'import os\nos.getenv("WAIT", 5)\n', true],
])('after a commit with %s, a warm cache gives what a cold one does', async (_name, file, text, isReadAgain) => {
  const origin = new TestUpstream(FILES);
  const read = async (cache = tempFolder()) => {
    const upstream = await origin.open({ settings: 'auto' }, { cache });
    const tasks = vi.spyOn(upstream.source.files.tasks, 'run');
    return { settings: await readSettings(upstream, origin.main()), hasParsed: tasks.mock.calls.length > 0 };
  };
  const cache = tempFolder();
  await read(cache);
  origin.commit({ [`widget/${file}`]: text });
  expect(await read(cache)).toEqual({ settings: (await read()).settings, hasParsed: isReadAgain });
});
