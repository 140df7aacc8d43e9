/** A module such as `config.py`, or one directly in a package such as `settings/`. */
export function isConfigModule(path: string): boolean {
  return /(^|\/)_?(config(uration)?|settings)(\/[^/]+)?\.\w+$/.test(path);
}

/** A file such as `server.config.ts`, `env-schema.js` or `options/index.ts`, which may list all the settings. */
export function isNamedForSettings(path: string): boolean {
  return /(^|[/._-])(env(ironment)?|config(uration)?|settings|options|flags)([._-](schema|validation|definitions?)|\/(index|schema))?\.\w+$/i.test(
    path,
  );
}

const BROWSER_CODE =
  /(^|\/)(components?|ui|assets|public|front(end)?|client|web-?ui|views|pages|hooks|themes?)\/|[-_]ui\/|\.[jt]sx$/i;

/** Code that runs in a browser keeps the state of its widgets in objects that look like options. */
export function runsInBrowser(path: string): boolean {
  return BROWSER_CODE.test(path);
}
