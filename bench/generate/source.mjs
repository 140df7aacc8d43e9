import { times, writer } from './words.mjs';

export const TABLES = 120;
export const KEYS = 10;
export const MODULES = 400;

export const keyName = (setting) => `limit_${setting}`;
export const tableName = (setting) => `part_${Math.floor(setting / KEYS)}`;
export const modulePath = (module) => `crates/part${module % 20}/src/module_${module}.rs`;
export const documentedDefault = (setting) => 100 + setting;

/** The one setting whose default moves on the branch, while the docs keep the old one. */
export const MOVED = 0;

/** One large file of serde settings. */
export function settingsFile(seed, onBranch) {
  const { sentence } = writer(seed);
  const struct = (name, fields) =>
    `#[derive(Debug, Clone, Serialize, Deserialize)]\npub struct ${name} {\n${fields.join('')}}\n`;
  const field = (setting) => `    /// ${sentence()}\n    /// ${sentence()}
    #[serde(default = "default_${keyName(setting)}")]\n    pub ${keyName(setting)}: u32,\n`;
  const fallback = (setting) => {
    const value = documentedDefault(setting) + (onBranch && setting === MOVED ? 1 : 0);
    return `fn default_${keyName(setting)}() -> u32 {\n    ${value}\n}\n${step(setting, sentence())}`;
  };
  const table = (index) => {
    const settings = times(KEYS, (key) => index * KEYS + key);
    return struct(`Part${index}`, settings.map(field)) + settings.map(fallback).join('');
  };
  const tables = times(TABLES, (index) => `    pub ${tableName(index * KEYS)}: Part${index},\n`);
  return `use serde::{Deserialize, Serialize};\n${struct('Config', tables)}${times(TABLES, table).join('\n')}`;
}

export function moduleFile(seed, module) {
  const { sentence } = writer(seed + module);
  return `const IDLE_TIMEOUT: Duration = Duration::from_secs(${module + 1});
pub fn finish(stream: &Stream) {\n    close_stream(stream, ${module + 1});\n    warn!("module ${module} was cut short");\n}
${times(40, (index) => step(index, sentence())).join('')}`;
}

export function messagesFile() {
  return times(MODULES, (index) => `marker-${index} = [marker ${index}]\n`).join('');
}

function step(index, sentence) {
  return `
pub fn step_${index}(input: &Request, budget: u32) -> Result<Vec<Reply>, Error> {
    let mut replies = Vec::with_capacity(budget as usize);
    for (attempt, item) in input.items().iter().enumerate() {
        match item.send(attempt, budget) {
            Ok(reply) if reply.is_complete() => replies.push(reply),
            Ok(_) => continue,
            Err(cause) => return Err(Error::new("${sentence}", cause)),
        }
    }
    Ok(replies)
}
`;
}
