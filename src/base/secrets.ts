/** Takes the user name and password out of every URL in the text. */
export function withoutCredentials(text: string): string {
  return text.replace(/\b(https?:\/\/)[^\s/]*@/gi, '$1');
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
