import { firstOfEach } from '../../base/lists.js';
import { hasMark } from '../../code/marks.js';
import { respelt } from '../../code/names.js';
import type { Field } from '../../code/terms.js';
import type { StructType, Type } from '../../code/types.js';
import { textOf } from '../../code/values.js';
import { Collected } from '../collected.js';
import { mergeSettings } from '../merge.js';
import { ANY, keyBelow } from '../setting.js';
import { type Dialect, innermost, settingsBelow, siteOfType } from '../shapes/annotated.js';
import { valueTypeOf } from '../shapes/facts.js';
import type { Library } from '../shapes/library.js';
import { settingsOf } from '../shapes/options.js';
import { bestInformed } from './habit.js';
import { loadedClasses } from './loaded-classes.js';
import {
  anyMark,
  fieldDefault,
  HAS_FIELD_MARK,
  markedFields,
  markedPart,
  type Naming,
  said,
  spellingsOf,
} from './marked-fields.js';
import { type Passages, passagesOf } from './passages.js';

/** The marks of Spring, Micronaut, Quarkus and MicroProfile that make the fields of a class settings, below a prefix. */
const CLASS_MARKS = ['ConfigurationProperties', 'EachProperty', 'ConfigMapping', 'ConfigProperties'];
/** Marks that give a field another key, and that keep it from being filled in. */
const NAME_MARKS = `JsonProperty JsonProperty.value JsonPropertyName SerializedName SerialName WithName Name
  ConfigurationKeyName XmlElement YamlMember.Alias`.split(/\s+/);
const IGNORING_MARKS = ['static', 'const', 'transient', 'JsonIgnore', 'XmlIgnore', 'YamlIgnore', 'Autowired', 'Inject'];
const MAX_DEPTH = 6;

/** Settings that are the fields of a class, which a library fills in. */
export const configClasses: Library = {
  name: 'config-classes',
  settings(_, context) {
    const [passages, found, seen] = [passagesOf(context), new Collected(), new Set<Field[]>()];
    const read = (type: StructType, key: string, naming: Naming): void => {
      const { settings, met } = settingsBelow(
        type,
        { key, site: siteOfType(type), state: 0 },
        dialect(naming, passages),
      );
      for (const each of settings) found.add(each);
      for (const each of [type.fields, ...met]) seen.add(each);
    };
    for (const type of passages.classes(anyMark(CLASS_MARKS)).filter(markOf)) {
      const prefix = prefixOf(type, passages);
      if (prefix !== undefined) read(type, prefix, 'relaxed');
    }
    for (const { type, section } of loadedClasses(passages)) {
      const { text, file } = type.scope.declaration;
      if (!seen.has(type.fields) && !HAS_FIELD_MARK.test(text))
        read(type, section, file.language.name === 'csharp' ? 'dotnet' : 'plain');
    }
    return mergeSettings([found.list(), settingsOf(bestInformed(markedFields(passages)), context)]);
  },
};

const markOf = (type: StructType): string | undefined => CLASS_MARKS.find((mark) => hasMark(type, mark));

/** The prefix that a mark gives a class, below that of the class around it. */
function prefixOf(type: StructType | undefined, passages: Passages): string | undefined {
  const mark = type && markOf(type);
  if (!type || !mark) return '';
  const [given] = said(type, [`${mark}.prefix`, `${mark}.value`, mark], type, passages);
  const [own, outer] = [given ? textOf(given) : '', prefixOf(type.scope.outer?.owner, passages)];
  if (own === undefined || outer === undefined) return undefined;
  const prefix = own ? keyBelow(outer, own) : outer;
  return mark === 'EachProperty' ? keyBelow(prefix, ANY) : prefix;
}

/** Its state is the depth. */
function dialect(naming: Naming, passages: Passages): Dialect<number> {
  const { types } = passages.evaluator;
  const isTable = (type: Type): type is StructType =>
    type.kind === 'struct' && !type.variants && type.fields.some((each) => isBound(each, type, naming));
  const nameOf = (field: Field, owner: StructType): string => {
    const plain = field.value?.kind === 'function' ? field.name.replace(/^(get|is)(?=[A-Z])/, '') : field.name;
    return textOf(said(field, NAME_MARKS, owner, passages)[0]) ?? (naming === 'relaxed' ? respelt(plain, '-') : plain);
  };
  return {
    shapeOf: (type) => (isTable(type) ? 'table' : 'plain'),
    members(type, { key: prefix, state: depth }) {
      const lineage = types.lineage(type).flatMap((each) => (each.type.kind === 'struct' ? each.type : []));
      const members = lineage.flatMap((owner) =>
        owner.fields.flatMap((field) =>
          isBound(field, owner, naming) ? { field, owner, name: nameOf(field, owner) } : [],
        ),
      );
      return firstOfEach(members, ({ name }) => name).map(({ field, owner, name }) => {
        const place = { key: keyBelow(prefix, name), site: owner.scope.site(field), state: depth + 1 };
        // Kotlin leaves out the type of a property that is given an object.
        const made = !field.type && field.value?.kind === 'call' ? field.value.callee : undefined;
        const held = made ? types.of(made, owner.scope) : types.ofField(field, owner);
        const inner = innermost(held);
        // A class with a mark of its own is read below the prefix of that.
        if (isTable(inner)) return { ...place, type: depth < MAX_DEPTH && !markOf(inner) ? held : undefined };
        const setting = {
          names: spellingsOf(place.key, naming),
          default: fieldDefault(field, owner, lineage, passages),
          type: valueTypeOf(held),
          ignoresCase: naming !== 'plain' || undefined,
        };
        return { ...place, setting, isOpaque: held.kind === 'map' };
      });
    },
  };
}

/** Whether a library fills in this member. In an interface, each method is one. */
function isBound(field: Field, { scope: { declaration } }: StructType, naming: Naming): boolean {
  const { value } = field;
  if (value?.kind === 'struct' || IGNORING_MARKS.some((mark) => hasMark(markedPart(field), mark))) return false;
  if (value?.kind === 'function')
    return naming === 'relaxed' && value.parameters.length === 0 && declaration.text[field.end - 1] === ';';
  if (naming === 'dotnet') return hasMark(field, 'public') && (!hasMark(field, 'readonly') || value?.kind === 'call');
  if (!hasMark(field, 'final')) return true;
  // A final field is given to a constructor, or is an object that is filled in.
  const isMapped = naming === 'relaxed' || /@Json|lombok/.test(declaration.text);
  return value ? value.kind === 'call' && (isMapped || hasMark(field, 'public')) : isMapped;
}
