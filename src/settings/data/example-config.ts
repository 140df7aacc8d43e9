import { posix } from 'node:path';
import { firstOfEach, groupBy } from '../../base/lists.js';
import { clip } from '../../base/words.js';
import { kindOfPath } from '../../code/paths.js';
import { configFormatOf, documentsIn } from '../../formats/data/formats.js';
import { mergeSettings } from '../merge.js';
import type { Project } from '../project.js';
import { kindOfName, type Setting } from '../setting.js';
import { isOwnVariable } from '../variables.js';
import { dataSettings } from './data-settings.js';
import { sampleNames } from './sample-names.js';

/** The configs of what builds, checks or deploys a program. */
const OF_A_TOOL =
  /compose|manifest|mkdocs|values|(^|[/._-])(log(ging|back|4j\w*|rotate)?|tests?|setup|tox|mypy|pytest|babel|alembic|gradle|\w*lint\w*|staticcheck|doxygen|supervisord?|uwsgi|secrets?)[._-]|(^|\/)\.(?!env)/i;
/** An example shows a default as `#retries = 2`, and the table of such lines as `#[net]`. */
const SWITCHED_OFF = /^[ \t]*[#;] ?(?=[\w.-]+ ?=|\[[\w.-]+\]$)/gm;
/** A folder with more samples has one for each use of the program, or for each other program that it works with. */
const MOST_IN_FOLDER = 8;

/** The names in a sample config. Its values are examples, unless the watch names it as the program's defaults. */
export async function read(project: Project): Promise<Setting[]> {
  if (project.isNamed) return namedSamples(project);
  const likely = project.files.filter(
    ({ path }) => !OF_A_TOOL.test(path) && !/^(test|vendored)$/.test(kindOfPath(path)),
  );
  const folders = [...groupBy(likely, ({ path }) => posix.dirname(path)).values()];
  const crowded = new Set(folders.filter(({ length }) => length > MOST_IN_FOLDER).flat());
  const inFiles = likely
    .filter((file) => !crowded.has(file))
    .map(async (file) => namesIn(file.path, await project.text(file)));
  return (await Promise.all(inFiles)).flat();
}

function namesIn(path: string, text: string): Setting[] {
  const names = firstOfEach(sampleNames(text, /\.ya?ml\b/.test(path)), ({ key }) => key);
  // A manifest of Kubernetes is no config of the program.
  if (names.some(({ key }) => key === 'apiVersion')) return [];
  const own = names.filter(({ key }) => kindOfName(key) !== 'variable' || isOwnVariable(key));
  return own.map(({ key, line, quote, isTable }) => ({
    key,
    default: isTable ? { kind: 'none' } : { kind: 'unknown', reason: 'only a sample config shows it' },
    isDescribed: true,
    citation: { path, line, quote: clip(quote) },
  }));
}

async function namedSamples(project: Project): Promise<Setting[]> {
  const inFiles = project.files.map(async (file) => {
    const text = await project.text(file);
    for (const each of [text.replace(SWITCHED_OFF, ''), text]) {
      const documents = await documentsIn(file.path, each, configFormatOf(file.path, each));
      if (documents.length > 0) return documents.flatMap((document) => dataSettings(file.path, document));
    }
    return [];
  });
  return mergeSettings(await Promise.all(inFiles));
}
