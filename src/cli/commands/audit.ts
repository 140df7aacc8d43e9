import { type Command, Option } from 'commander';
import { UsageError } from '../../base/errors.js';
import type { Subject } from '../../watch/watch.js';
import { answerEach } from '../answer.js';
import {
  type CommonFlags,
  type FailOn,
  type Format,
  failOnOption,
  flagsOf,
  formatOption,
  jobOptions,
} from '../flags.js';
import { print, printJson } from '../output.js';
import { selectSubjects } from '../select.js';

interface AuditFlags {
  suspected?: boolean;
  claim?: string;
  since?: string;
  fix?: boolean;
  format?: Format;
  failOn?: FailOn[];
}

export function auditCommand(program: Command): void {
  program
    .command('audit')
    .description("read a whole version of the docs against that version's source, with no claims")
    .argument('[version]', 'a tag, a branch or HEAD (default: the pin, or else the latest release)')
    .option('--suspected', 'also show the findings that are not proven, and the defaults that were not compared')
    .option('--since <ref>', 'report only the findings that are new since this tag, branch or commit')
    .addOption(
      new Option('--fix', 'mend the docs in the working tree, where the right text is certain').conflicts('claim'),
    )
    .option('--claim <id>', 'print this finding as a claim to paste into the watch')
    .addOption(formatOption('json', 'sarif'))
    .addOption(Object.assign(failOnOption(), { description: 'with contradicted, exit with 1 on any proven finding' }))
    .action(async (version: string | undefined, _own: unknown, command: Command) => {
      const flags = flagsOf<AuditFlags>(command);
      if (flags.failOn?.some((what) => what !== 'contradicted')) {
        throw new UsageError('audit takes only --fail-on contradicted, which matches any proven finding');
      }
      const subjects = await selectSubjects(flags);
      await (flags.claim ? printClaim(subjects, flags.claim, version, flags) : printAudits(subjects, version, flags));
    });
}

async function printAudits(
  subjects: Subject[],
  version: string | undefined,
  flags: CommonFlags & AuditFlags,
): Promise<void> {
  const [{ audit }, { renderAudit }, { toSarif }] = await Promise.all([
    import('../../audit/audit.js'),
    import('../../audit/terminal.js'),
    import('../../audit/sarif.js'),
  ]);
  const format = flags.format ?? (flags.json ? 'json' : 'terminal');
  const audits: Parameters<typeof toSarif>[0] = [];
  await answerEach(subjects, format === 'json', {
    async run(subject) {
      const result = await audit(subject, { ...jobOptions(flags), version, since: flags.since, fix: flags.fix });
      audits.push({ subject, result });
      return result;
    },
    // All the watches go into one SARIF log.
    render: format === 'sarif' ? undefined : (result) => renderAudit(result, flags.suspected),
    isIncomplete: ({ problems, coverage }) => problems.length > 0 || coverage.tooLittle !== undefined,
    matches: ({ findings }) => flags.failOn && findings.some(({ confidence }) => confidence === 'proven'),
  });
  if (format === 'sarif') printJson(toSarif(audits, flags.suspected));
}

async function printClaim(
  subjects: Subject[],
  id: string,
  version: string | undefined,
  flags: CommonFlags,
): Promise<void> {
  const { findingAsClaim } = await import('../../audit/as-claim.js');
  for (const subject of subjects) {
    const claim = await findingAsClaim(subject, id, { ...jobOptions(flags), version });
    if (claim) return flags.json ? printJson({ watch: subject.name, id, claim }) : print(claim);
  }
  throw new UsageError(`there is no finding ${id} at this version; "stilltrue audit --suspected" lists the ids`);
}
