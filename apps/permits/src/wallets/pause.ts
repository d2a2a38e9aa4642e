import { type Bus, keyOf } from '@shadowright/bus';
import type { Ledger, PermitEvent } from '@shadowright/core';
import { permitEvents } from '@shadowright/shared';

type Pause = Extract<PermitEvent, { type: 'shadowright.permit.paused' }>['data'];

const LOOK_OVER = 'Look over its limits, chores and agents';

/** The pause that holds the wallet, if one does. */
export async function pauseOf(bus: Bus, wallet: string, ledger: Ledger): Promise<Pause | undefined> {
  const event = ledger.paused
    ? await bus.get(permitEvents, keyOf(wallet, ledger.pauseEntry ?? 0))
    : undefined;
  return event?.type === 'shadowright.permit.paused' ? event.data : undefined;
}

export async function whyPaused(bus: Bus, wallet: string, ledger: Ledger): Promise<string> {
  return describePause(await pauseOf(bus, wallet, ledger));
}

export function describePause(pause: Pause | undefined): string {
  if (pause?.allowance)
    return 'Your agent has spent from its allowance without a grant. It is paused here, but only revoking stops it on Sui.';
  if (pause?.cause === 'ignored-refusal')
    return 'A transaction that had been refused was sent anyway. Look at it before you resume.';
  const loss = pause && describeLoss(pause);
  return loss ? `${loss} ${LOOK_OVER}, then resume it.` : 'Nothing is granted until you resume it.';
}

/** What whoever lifts a pause must know, if something that the owner had set may be gone. */
export function warningOnResume(pause: Pause | undefined): string | undefined {
  const loss = pause && describeLoss(pause);
  return loss && `${loss} ${LOOK_OVER}.`;
}

function describeLoss({ cause, controlsAsOf }: Pause): string | undefined {
  switch (cause) {
    case 'backup':
    case 'lost-data':
      return "This wallet's records went back to an earlier state. Limits that you set recently may be missing, and chores or agents that you took back may have returned. Notifications are now off.";
    case 'restore':
    case 'import':
      return controlsAsOf === undefined
        ? 'This wallet was restored from a copy that held no limits, so any that you had set are missing.'
        : `This wallet was restored as it was on ${new Date(controlsAsOf).toUTCString()}. Limits that you set after that are missing.`;
    case 'forgotten':
      return 'This wallet was forgotten and has begun afresh, so any limits that you had set are missing.';
    default:
      return undefined;
  }
}
