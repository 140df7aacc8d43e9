import { posix } from 'node:path';
import { withoutExtension } from '../paths.js';
import { configData, type GeneratorRules, stringOf, tableOf } from './rules.js';

const HUGO_KEYS = ['baseurl', 'contentdir', 'languagecode', 'defaultcontentlanguage', 'theme'];

export const hugo: GeneratorRules = {
  configs: /(config\/_default\/)?(hugo|config)\.(toml|ya?ml|json)$/,
  async read(text, path) {
    const data = lowerCased(await configData(text, path));
    if (!posix.basename(path).startsWith('hugo') && !HUGO_KEYS.some((key) => key in data)) return undefined;
    const language = tableOf(data.languages)[stringOf(data.defaultcontentlanguage) ?? 'en'];
    const named = [lowerCased(language).contentdir, data.contentdir].flatMap((folder) => stringOf(folder) ?? []);
    return { folders: [...named, 'content'] };
  },
  hasSlugs: true,
  address(path, matter) {
    const { url, slug } = lowerCased(matter);
    const file = withoutExtension(path).replace(/\.en$/, '');
    const page = file.replace(/(^|\/)_?index$/, '');
    const renamed = file.endsWith('_index') ? undefined : stringOf(slug);
    const address = renamed ? posix.join(posix.dirname(page), renamed) : page;
    return stringOf(url) ?? address.toLowerCase().replaceAll(' ', '-');
  },
};

/** Hugo reads keys in any case. */
function lowerCased(table: unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(tableOf(table)).map(([key, value]) => [key.toLowerCase(), value]));
}
