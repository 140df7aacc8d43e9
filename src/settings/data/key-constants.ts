import { Collected } from '../collected.js';
import type { Project } from '../project.js';
import type { Default, Setting } from '../setting.js';
import { citing } from './data-settings.js';

/** Such as `val PortProp = "net.port"` or `static final String PORT_KEY = "net.port"`. */
const KEY_CONSTANT =
  /^[ \t]*(?:\w+ )+\w+?(?:Prop(?:erty)?|Config|Key|Option|Setting|_(?:PROP(?:ERTY)?|CONFIG|KEY|OPTION|SETTING))(?: ?: ?String)? *= *["']([a-z][\w.-]*\w)["'];?\s*$/gm;
/** A few such constants as often name the entries of some other map. */
const FEWEST_KEYS = 5;
const NOT_READ: Default = {
  kind: 'unknown',
  reason: 'the code that gives its default is in a language that is not read',
};

/** The keys that a config class names by constants, in a language whose code is not read. */
export async function read(project: Project): Promise<Setting[]> {
  const found = new Collected();
  for (const file of project.files) {
    const text = await project.text(file);
    const [constants, cite] = [[...text.matchAll(KEY_CONSTANT)], citing(file.path, text)];
    for (const { 1: key = '', index } of constants.length >= FEWEST_KEYS ? constants : [])
      found.add({ key, default: NOT_READ, citation: cite(index) });
  }
  return found.list();
}
