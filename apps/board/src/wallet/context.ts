import type { BoardView, NameList, Overview } from '@shadowright/shared/api';
import { createContext, use } from 'react';

export interface WalletOnScreen extends NameList {
  address: string;
  /** Where its routes start, under `/v1`. */
  path: string;
  board: BoardView;
  overview: Overview;
}

export const WalletContext = createContext<WalletOnScreen | null>(null);

/** What stops the agent, but for the moment that it takes to catch up with each new transaction. */
export function useStops(): Overview['blockers'] {
  const { board, overview } = useWallet();
  return overview.blockers.filter(({ code }) => code !== 'catching-up' || board.progress?.phase !== 'live');
}

export function useWallet(): WalletOnScreen {
  const wallet = use(WalletContext);
  if (!wallet) throw new Error('This part of the page belongs inside a wallet’s.');
  return wallet;
}
