/** Takes the user name and password out of every URL in the text. */
export function withoutCredentials(text: string): string {
  return text.replace(/\b(https?:\/\/)[^\s/]*@/gi, '$1');
}

const SECRET_NAME = String.raw`[\w.-]{0,80}(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|credentials?|auth(?:orization)?|dsn|salt)s?`;
const NAMES_SECRET = new RegExp(String.raw`(?<![\w.-])${SECRET_NAME}(?!\w)`, 'i');

/** Whether a name, or a word of a text, is one that a secret would have. */
export function namesSecret(text: string): boolean {
  return NAMES_SECRET.test(text);
}

/** Shorter than any real token, and long enough not to turn up in ordinary text. */
const SHORTEST_TOKEN = 8;
const ABOUT_A_SOURCE = new Set(['url', 'label', 'reason', 'message']);

/** A copy of JSON data without the token, which a server may have echoed, or the passwords of the URLs that it cites. */
export function withoutSecrets<T>(data: T, token: string | undefined): T {
  const clean = (key: string, value: unknown): unknown => {
    if (typeof value !== 'string') return value;
    const text = ABOUT_A_SOURCE.has(key) ? withoutCredentials(value) : value;
    return token && token.length >= SHORTEST_TOKEN ? text.replaceAll(token, '***') : text;
  };
  return JSON.parse(JSON.stringify(data, clean)) as T;
}
