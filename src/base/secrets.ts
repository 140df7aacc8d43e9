/** Takes the user name and password out of every URL in the text. */
export function withoutCredentials(text: string): string {
  return text.replace(/\b(https?:\/\/)[^\s/]*@/gi, '$1');
}
