import { FRAMEWORK } from '../move-types.ts';
import type { Protocol } from './protocol.ts';

/** NFTs and names. */
export const MARKETS: Protocol[] = [
  {
    name: 'Sui framework',
    id: FRAMEWORK,
    calls: {
      claim: /^(kiosk|transfer_policy)::withdraw$/,
      move: /^kiosk::(place|lock|take|new|default|close_and_withdraw)$/,
      prepare: /^(kiosk::(borrow|return_val|set_owner)|transfer_policy::confirm_request|borrow::)/,
    },
  },
  {
    name: 'TradePort',
    id: '0xec175e537be9e48f75fa6929291de6454d2502f1091feb22c0d26a22821bbf28',
    also: ['0xff2251ea99230ed1cbe3a347a209352711c6723fcdcd9286e16636e65bb55cab'],
    calls: { buy: /::claim_bid/, list: /listings::create_/, bid: /biddings::create_/, move: /transfers::/ },
  },
  {
    name: 'SuiNS',
    id: '0xd22b24490e0bae52676651b4f56660a5ff8022a2576e0089f79b3c88d44e08f0',
    calls: { register: /::register/, renew: /::renew/, configure: /^controller::/ },
    entryModules: /^(payment|controller)$/,
  },
];
