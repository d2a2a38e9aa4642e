import type { ClientWithCoreApi } from '@mysten/sui/client';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { Transaction } from '@mysten/sui/transactions';
import { fromBase64, toBase64 } from '@mysten/sui/utils';
import {
  getWallets,
  type SuiFeatures,
  type SuiSignTransactionMethod,
  type Wallet,
  type WalletAccount,
} from '@mysten/wallet-standard';
import { sha256 } from '@noble/hashes/sha2.js';
import mark from '../frame/mark.svg?inline';

/** The one with chores, whom a newcomer should try first. */
const BUSY_PERSON = 'Synthetic busy';

interface Owner {
  address: string;
  keyName: string;
}

/** The sandbox's `syntheticKeypair`. Anyone can derive these keys, so they guard nothing. */
function keypairOf(keyName: string): Ed25519Keypair {
  return Ed25519Keypair.fromSecretKey(sha256(new TextEncoder().encode(`shadowright sandbox/key/${keyName}`)));
}

/** A wallet-standard wallet that holds the sandbox's made-up owners, and submits to the sandbox's gateway. */
export function registerDemoWallet(owners: Owner[], client: ClientWithCoreApi): void {
  const keypair = ({ label = '' }: WalletAccount): Ed25519Keypair => keypairOf(label);
  const signTransaction: SuiSignTransactionMethod = async ({ account, transaction }) =>
    keypair(account).signTransaction(await Transaction.from(await transaction.toJSON()).build({ client }));

  const signing = {
    'sui:signPersonalMessage': {
      version: '1.1.0',
      signPersonalMessage: ({ account, message }) => keypair(account).signPersonalMessage(message),
    },
    'sui:signTransaction': { version: '2.0.0', signTransaction },
    'sui:signAndExecuteTransaction': {
      version: '2.0.0',
      async signAndExecuteTransaction(input) {
        const { bytes, signature } = await signTransaction(input);
        const result = await client.core.executeTransaction({
          transaction: fromBase64(bytes),
          signatures: [signature],
          include: { effects: true },
        });
        const { digest, effects } = result.Transaction ?? result.FailedTransaction;
        return { bytes, signature, digest, effects: toBase64(effects.bcs ?? new Uint8Array()) };
      },
    },
  } satisfies SuiFeatures;

  const chains = ['sui:localnet'] as const;
  const accounts = owners
    .toSorted((a, b) => Number(b.keyName === BUSY_PERSON) - Number(a.keyName === BUSY_PERSON))
    .map(({ address, keyName }) => ({
      address,
      label: keyName,
      publicKey: keypairOf(keyName).getPublicKey().toRawBytes(),
      chains,
      features: Object.keys(signing) as (keyof typeof signing)[],
    }));
  getWallets().register({
    version: '1.0.0',
    name: 'Demo wallet',
    icon: mark as Wallet['icon'],
    chains,
    accounts,
    features: {
      'standard:connect': { version: '1.0.0', connect: async () => ({ accounts }) },
      'standard:events': { version: '1.0.0', on: () => () => undefined },
      ...signing,
    },
  });
}
