import { describeDuration, plainText } from '@shadowright/core';
import type { BoardView, WalletList } from '@shadowright/shared/api';
import { Instance, type InstanceOptions, walletPath } from '../instance.ts';
import { renderBoard, renderCalls } from '../render/board.ts';
import { paint, print, printJson, table } from '../terminal.ts';

const PAGE = 1000;

export async function board(wallet: string | undefined, options: InstanceOptions): Promise<void> {
  const instance = new Instance(options);
  if (wallet === undefined) return listWallets(instance, options);
  const view = await instance.call<BoardView>('GET', `${walletPath(wallet)}/board`);
  if (options.json) printJson(view);
  else print(...renderBoard(view));
}

async function listWallets(instance: Instance, options: InstanceOptions): Promise<void> {
  const found = new Map<string, WalletList['wallets'][number]>();
  for (let offset = 0, total = 1; offset < total; offset += PAGE) {
    const page = await instance.call<WalletList>('GET', `/v1/wallets?limit=${PAGE}&offset=${offset}`);
    for (const wallet of page.wallets) found.set(wallet.address, wallet);
    total = page.total;
  }
  const wallets = [...found.values()];
  if (options.json) return printJson({ wallets });
  if (wallets.length === 0) return print('No wallet is watched. Add one with "shadowright watch".');
  const rows = wallets.map(
    ({ address, name, memories, calls, licences, lastActivityAt, paused, synthetic }) => [
      address,
      `${memories}`,
      renderCalls(calls),
      paused
        ? paint('yellow', 'paused')
        : paint(
            'green',
            licences.flatMap((it) => (it.state === 'licensed' && !it.lapsed ? it.category : [])).join(', '),
          ),
      lastActivityAt === null ? '' : `${describeDuration(Math.max(0, Date.now() - lastActivityAt))} ago`,
      plainText(name ?? (synthetic ? 'synthetic' : '')),
    ],
  );
  print(table([['WALLET', 'MEMORIES', 'LAST TEN', 'LICENSED', 'LAST ACTIVE', 'NAME'], ...rows]).join('\n'));
}
