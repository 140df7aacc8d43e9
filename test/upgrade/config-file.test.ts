import { expect, test } from 'vitest';
import { UsageError } from '../../src/base/errors.js';
import { readConfigFile } from '../../src/upgrade/config-file.js';
import { tempFolder } from '../support/folder.js';

test.each([
  ['c.toml', 'a = 1\ntoken = hunter2', 'c.toml:2: this is not valid TOML'],
  ['c.toml', 'token = "hunter2"\r\ntoken = "hunter2"', 'c.toml:2: this is not valid TOML (trying to redefine'],
  ['c.yml', 'a: 1\ntoken: hunter2: x', 'c.yml:2: this is not valid YAML'],
  ['c.yml', 'token: |hunter2\n  x', 'c.yml:1: this is not valid YAML'],
  ['c.yml', 'token: *hunter2', 'c.yml: this is not valid YAML (an alias'],
  ['c.yml', 'a: 1\n---\ntoken: hunter2', 'c.yml:2: a second YAML document starts here'],
  ['c.yml', 'hunter2', 'c.yml: this is not a table of settings'],
  ['c.json', '{\n"token": "hunter2",\n}', 'c.json:3: this is not valid JSON'],
  ['c.json', '{\n"token": hunter2}', 'c.json:2: this is not valid JSON'],
  ['c.json', '["hunter2"]', 'c.json: this is not a table of settings'],
  ['c.yml', 'net:\n  token:\u00a0hunter2', 'c.yml:2: this is not valid YAML (a no-break space'],
  ['c.toml', 'token =\u00a0"hunter2"', 'c.toml:1: this is not valid TOML (a no-break space'],
  ['c.ini', 'token = hunter2', 'c.ini: cannot tell the format'],
])('%s with %j is refused without being quoted', async (name, text, message) => {
  const error = await readConfigFile(`${tempFolder({ [name]: text })}/${name}`).catch((thrown) => thrown);

  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain('hunter');
});
