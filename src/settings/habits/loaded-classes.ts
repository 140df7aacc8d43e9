import type { File } from '../../code/declaration.js';
import type { StructType } from '../../code/types.js';
import { textOf } from '../../code/values.js';
import { speaksOfSettings } from './habit.js';
import type { Passages } from './passages.js';

const CONFIG_NAME = String.raw`\w*(?:Config|Configuration|Settings|Options|Properties)`;
/** A class that is named as a value or as the argument of a type, that is bound, or that is named for a whole program. */
const NAMED_CLASS = new RegExp(
  String.raw`\b(${CONFIG_NAME})(?:\.class|::class)|(?:typeof\(|[a-z]<)(${CONFIG_NAME})[)>]|class (${CONFIG_NAME}) extends Configuration\b|new (${CONFIG_NAME})\(\);(?=[^;]*\bBind\()[^;]*|public class (?<whole>(?:Server|App|Application|Global)(?:Config|Configuration|Settings))\b(?=[^]*\{ get; set; \})`,
  'g',
);
const LOADS = /deserial|yaml|toml|xmlserial|readValue|fromJson|load|bind|configur(e|ation)|(get|read)Config|extends/i;
const ONLY_NAMES = /@Enable|@Import|Logger|EntityType|ActionResult|\/\/|\* /;
const SECTION = /(?:Section|BindConfiguration)\((?:"([\w:.]+)"|nameof\((\w+)\)|(?:\w+\.)*?(?:(\w+)\.)?(\w+))\)/;
/** A statement is looked at for so many characters on each side of the name. */
const AROUND = 200;

/** The classes that code hands to something that loads a config, each with the section that it is loaded from. */
export function loadedClasses(passages: Passages): { type: StructType; section: string }[] {
  const classNamed = (name: string, file: File): StructType | undefined => {
    const isConfig = ({ scope }: StructType): number => Number(speaksOfSettings(scope.declaration.file.folder));
    const homes = file.program.modules.filesOf('', name, file).filter((each) => passages.files.includes(each));
    const all = passages.classes(/^/, homes).filter(({ named }) => named?.name === name);
    return all.sort((a, b) => isConfig(b) - isConfig(a))[0];
  };
  const found = passages.files.flatMap((file) =>
    [...file.text.matchAll(NAMED_CLASS)].flatMap((match) => {
      const [name = '', start, end] = [match.slice(1).find(Boolean), match.index, match.index + match[0].length];
      const before = file.text
        .slice(Math.max(0, start - AROUND), start)
        .split(/[;{}]/)
        .at(-1);
      const code = before + match[0] + file.text.slice(end, end + AROUND).split(/[;{]/)[0];
      const isLoaded = match.groups?.whole ?? (LOADS.test(code.replaceAll(name, '')) && !ONLY_NAMES.test(code));
      const type = isLoaded ? classNamed(name, file) : undefined;
      const [, text, nameOf, owner = name, constant] = SECTION.exec(code) ?? [];
      const holder = type && constant ? classNamed(owner, file) : undefined;
      const held = holder && textOf(passages.evaluator.memberOf({ kind: 'type', of: holder }, constant ?? ''));
      const section = constant ? held : (text ?? nameOf ?? '');
      return type && section !== undefined ? { type, name, section: section.replaceAll(':', '.') } : [];
    }),
  );
  // A class that another holds is listed below that one, so those with a section or a plain name go first.
  const rankOf = ({ section, name }: (typeof found)[number]): number =>
    (section ? 0 : 2) + Number(name.endsWith('Options'));
  return found.sort((a, b) => rankOf(a) - rankOf(b));
}
