import { describeDuration, parseWallet, plural } from '@shadowright/core';
import type { BoardView, ControlAnswer, ForgetAnswer, Status, WatchAnswer } from '@shadowright/shared/api';
import { Instance, type InstanceOptions, walletPath } from '../instance.ts';
import { print, printJson } from '../terminal.ts';

export async function watch(wallet: string, options: InstanceOptions): Promise<void> {
  const instance = new Instance(options);
  const address = parseWallet(wallet);
  const answer = await instance.call<WatchAnswer>('POST', '/v1/wallets', { address });
  if (options.json) return printJson(answer);
  const { network } = await instance.call<Status>('GET', '/v1/status');
  print(
    `Watching ${answer.address} on ${network}.`,
    answer.delayMs === null
      ? 'No observer is answering yet; it will begin when one does.'
      : `At this credit budget, a decision is noticed within ${describeDuration(answer.delayMs)}.`,
  );
  if (network === 'sandbox')
    print('The sandbox knows only its synthetic wallets. For real ones, set TATUM_API_KEY.');
}

/** A command that sends one request about a wallet, and says in a line what came of it. */
function walletCommand<Answer>(method: string, route: string, say: (answer: Answer) => string) {
  return async (wallet: string, options: InstanceOptions): Promise<void> => {
    const answer = await new Instance(options).call<Answer>(method, walletPath(wallet) + route);
    if (options.json) printJson(answer);
    else print(say(answer));
  };
}

export const unwatch = walletCommand<{ address: string }>('DELETE', '', ({ address }) => {
  return `No longer watching ${address}. Its memories are kept.`;
});

export const forget = walletCommand<Required<ForgetAnswer>>(
  'DELETE',
  '?forget=true',
  ({ address, forgotten }) => {
    return `Forgot ${address}. ${forgotten.message}`;
  },
);

export const pause = walletCommand<BoardView>('POST', '/pause', ({ address }) => {
  return `Paused ${address}. Nothing is granted until you resume.`;
});

export const resume = walletCommand<ControlAnswer>('POST', '/resume', ({ address, warning }) => {
  return `Resumed ${address}.${warning ? ` ${warning}` : ''}`;
});

export const renew = walletCommand<BoardView>('POST', '/renew', ({ address, licences }) => {
  return `Renewed ${plural(licences.filter(({ lapse }) => lapse).length, 'licence')} of ${address}.`;
});
