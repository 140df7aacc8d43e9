// Sends one chat request with the package's default settings, and prints what came of it.
import OpenAI from 'openai';

const [server, mode] = process.argv.slice(2);
const client = new OpenAI({ baseURL: `${server}/v1`, apiKey: 'unused' });
const request = { model: 'first', messages: [{ role: 'user', content: 'Hello' }] };

let text = '';
let outcome = 'returned';
try {
  if (mode === 'stream') {
    for await (const chunk of await client.chat.completions.create({ ...request, stream: true })) {
      text += chunk.choices[0]?.delta.content ?? '';
    }
  } else {
    text = (await client.chat.completions.create(request)).choices[0].message.content;
  }
} catch (error) {
  outcome = `threw (${error.message})`;
}
console.log(`text: "${text}"\noutcome: ${outcome}`);
