import type { Verdict } from '../claims/reading.js';
import { type Change, type Status, versionIn } from '../snapshot/snapshot.js';

const MEANINGS: Record<Verdict, string> = {
  contradicted: 'the evidence disagrees, so do not rely on this claim',
  unknown: 'this claim could not be checked',
  fails: 'this claim is untrue',
  absent: 'nothing says this',
  'docs-only': 'only the docs say this',
  holds: 'this claim is true',
};

/** Why a change matters to someone on the pinned release, as plain text. */
export function consequence(change: Change, status: Pick<Status, 'versions' | 'claims' | 'tracked'>): string {
  const pin = versionIn(status, 'release')?.name ?? '';
  const { subject, version } = change;
  const isPin = version === pin;
  const arrival =
    version === versionIn(status, 'branch')?.name
      ? `This is on ${version}, so a later release may bring it`
      : `You get this by moving to ${version}`;
  switch (change.kind) {
    case 'verdict':
    case 'value':
    case 'evidence-lost': {
      const judgement = status.claims.find(({ id }) => id === subject)?.at[pin];
      const atPin = `At ${pin}, which you run, ${judgement?.notRechecked ? 'this claim was not rechecked' : MEANINGS[judgement?.verdict ?? 'unknown']}.`;
      const moved = change.kind === 'evidence-lost' ? ' If the evidence only moved, update the watch.' : '';
      return `${isPin ? atPin : `${arrival}. ${atPin}`}${moved}`;
    }
    case 'delivery':
    case 'state':
    case 'labels':
      return deliveryAdvice(subject, pin, status);
    case 'release':
      return isPin
        ? 'The release that you pinned can now be read.'
        : `You run ${pin}. To see what would differ, run: stilltrue upgrade ${pin} ${subject}`;
    case 'tag-moved':
      return `${subject} no longer names the code that it did. ${isPin ? 'Check which commit your build came from.' : `Your ${pin} is not affected.`}`;
    case 'wording':
      return isPin
        ? 'These are the docs of the release that you run; read the edit.'
        : `These are not the docs of ${pin}, which you run.`;
    case 'unreadable':
      return 'Until it can be read, a change there goes unseen. This is said once.';
    case 'finding':
      return isPin
        ? `This concerns the docs of ${pin}, which you run.`
        : `This concerns the docs of ${version}; you run ${pin}.`;
  }
}

function deliveryAdvice(subject: string, pin: string, { tracked }: Pick<Status, 'tracked'>): string {
  const delivery = tracked.find(({ number }) => `#${number}` === subject)?.delivery;
  if (delivery?.at[pin]) {
    return `${pin}, which you run, has it${delivery.status === 'reverted' ? ', but an upgrade may take it away' : ''}.`;
  }
  const lack =
    delivery?.at[pin] === false ? `${pin}, which you run, does not have it.` : `Whether ${pin} has it is unknown.`;
  if (delivery?.status === 'released') return `${lack} It first shipped in ${delivery.first}.`;
  return delivery?.status === 'branch-only' ? `${lack} No release has it yet, so keep any workaround.` : lack;
}
