import * as z from 'zod';
import { nearest } from '../base/words.js';
import { anyText, flag, httpStatus, oneOrMore, parsed, regex, text } from './fields.js';

const MAX_SECONDS = 3600;
const PLACEHOLDERS = ['server', 'version', 'semver'];

const seconds = parsed(`a number of seconds, at most ${MAX_SECONDS}`, (typed) => {
  const amount = Number(/^([\d.]+) ?s?$/.exec(typed)?.[1]);
  return amount > 0 && amount <= MAX_SECONDS ? amount : undefined;
});

const argument = anyText.refine((typed) => !typed.includes('\0'), 'a program cannot be given a NUL character');
const word = argument.superRefine((typed, context) => {
  for (const [, name = ''] of typed.matchAll(/(?<![$%])\{([a-z]+)\}/gi)) {
    const meant = nearest(name, PLACEHOLDERS, 1);
    if (!meant || PLACEHOLDERS.includes(name)) continue;
    context.addIssue({ code: 'custom', message: `{${name}} is not filled in; did you mean {${meant}}?` });
  }
});
const assetName = parsed('the name of a file of the release', (typed) =>
  /[/\\]|^\.+$/.test(typed) ? undefined : typed,
);

const program = z
  .strictObject({
    asset: assetName
      .refine(
        (name) => !/\.(zip|xz|bz2|zst|7z)$|(?<!\.tar)\.gz$/i.test(name),
        'choose a .tar.gz, a .tar or a bare program',
      )
      .optional()
      .describe(
        "A file of the version's release: a .tar.gz, a .tar or the program itself. It is unpacked into the working folder, and its programs come first on PATH.",
      ),
    checksums: assetName.optional().describe("The release's file of SHA-256 sums. A wrong or unlisted sum is refused."),
    npm: text
      .optional()
      .describe(
        'An npm package, as NAME@{version}, where the version loses a leading v. It is installed without its install scripts. A script beside the watch is copied in alone, so that it can import the package.',
      ),
  })
  .refine(
    ({ asset, checksums, npm }) => (npm ? !asset && !checksums : asset && checksums),
    'give both asset and checksums, or npm alone',
  );

const reply = z
  .strictObject({
    status: httpStatus
      .refine((status) => status >= 200, 'a reply needs a status of 200 or more')
      .optional()
      .describe('The HTTP status; 200 by default.'),
    headers: named(anyText, isHeader, 'this is no valid HTTP header').optional(),
    json: z.unknown().optional().describe('A JSON body.'),
    body: anyText.optional().describe('A body, sent as written.'),
    events: z
      .array(z.union([anyText, z.record(z.string(), z.unknown())]))
      .optional()
      .describe(
        'The data of each server-sent event. Text that starts with event: or data: is sent as written. Add "[DONE]" yourself.',
      ),
    // biome-ignore lint/suspicious/noThenProperty: it is the watch's key, and never a function
    then: z
      .enum(['end', 'cut', 'stall'])
      .optional()
      .describe(
        'end (the default) completes the reply, cut closes the connection, and stall leaves it open. In a reply with no other key, cut and stall come before the status line.',
      ),
  })
  .refine(
    ({ json, body, events }) => [json, body, events].filter((each) => each !== undefined).length < 2,
    'a reply has one of json, body and events; keep one',
  );

export const experimentSchema = z.strictObject({
  program: program
    .optional()
    .describe('Where the program of each version comes from. With --offline, it must be in a cache already.'),
  files: named(anyText, isInnerPath, 'a file needs a path inside the working folder')
    .optional()
    .describe('Files to write into the working folder, by path. One that starts with #! is executable.'),
  env: named(argument, (name) => /^[a-z_]\w*$/i.test(name), 'a variable is named with letters, digits and "_"')
    .optional()
    .describe('Variables to add to the environment, which otherwise has only PATH, HOME, TMPDIR, LANG and TERM.'),
  terminal: flag
    .optional()
    .describe('Whether to run the program in a pseudo-terminal, which needs the program script.'),
  input: oneOrMore(anyText).optional().describe('Lines to type, followed by the end of input.'),
  pause: seconds
    .optional()
    .describe(
      'Seconds of quiet before each line is typed in a terminal; 1 by default. Ctrl-D waits three times as long. Raise it if the program backs off for longer.',
    ),
  timeout: seconds
    .optional()
    .describe(
      "Seconds after which the program is ended; 30 by default. To test a stall, set it above the program's own.",
    ),
  command: z
    .array(word)
    .refine(([name]) => name?.trim(), 'a command starts with the name of a program')
    .describe(
      'The program and its arguments, which no shell reads. {server}, {version} and {semver} are filled in here, and in files, env and input.',
    ),
  replies: z
    .array(reply)
    .optional()
    .describe("The server's replies, in order, whatever the path. The last one repeats. With none, each is a 404."),
});

export const runEvidenceSchema = z.strictObject({
  run: text.describe('The name of an experiment.'),
  read: parsed('requests, or a field of one such as requests.2.model (the first is 1)', (typed) =>
    /^requests(\.[1-9]\d*(\.[^.\s]+)+)?$/.test(typed) ? typed : undefined,
  )
    .optional()
    .describe(
      'requests for their number, or requests.N.FIELD for a field of the JSON body of one. Requests and lists count from 1, and an absent stream reads as false.',
    ),
  contains: text.optional().describe("A phrase in the program's standard output or standard error."),
  match: regex.optional().describe('A regular expression on the output, whose first group is the value.'),
  refutes: flag.optional().describe('Finding this counts against the claim.'),
});

export type Experiment = z.output<typeof experimentSchema>;
export type ScriptedReply = z.output<typeof reply>;

/** A map whose names are checked. A schema for its keys would do that too, but could not give our own message. */
function named(
  value: typeof anyText,
  accepts: (name: string, value: string) => boolean,
  message: string,
): z.ZodRecord<z.ZodString, typeof anyText> {
  return z.record(z.string(), value).superRefine((entries, context) => {
    for (const [name, each] of Object.entries(entries)) {
      if (!accepts(name, each)) context.addIssue({ code: 'custom', path: [name], message });
    }
  });
}

function isInnerPath(path: string): boolean {
  return !/^$|^[/~]|\/$|(^|\/)\.\.(\/|$)|\0/.test(path);
}

function isHeader(name: string, value: string): boolean {
  return /^[\w!#$%&'*+.^`|~-]+$/.test(name) && /^[\t -~]*$/.test(value);
}
