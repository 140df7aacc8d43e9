/** Upstream text on one line. It cannot control a terminal, reverse the text's direction or command a CI runner. */
export function printable(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd')
    .replaceAll('##[', '## [')
    .replace(/^( ?):(?=:[a-z-]+(?: |::|$))/i, '$1: ');
}
