import { Transaction } from '@mysten/sui/transactions';
import { toBase64 } from '@mysten/sui/utils';
import { readUnsigned } from '../read/unsigned.ts';

/**
 * A transaction that only sends one of these bytes' owned inputs back to the wallet. Once it has run, they cannot.
 * Undefined if the wallet does not pay for them, or they have no owned input.
 */
export async function cancellingTransaction(
  wallet: string,
  bytes: string,
  ownedRefs: readonly string[],
): Promise<string | undefined> {
  const { sender, gasOwner, landing } = readUnsigned(bytes);
  if (sender !== wallet || gasOwner !== wallet) return undefined;
  const { gasData, expiration, inputs } = Transaction.from(bytes).getData();
  const object = inputs
    .map((input) => input.Object?.ImmOrOwnedObject)
    .find((ref) => ref && ownedRefs.includes(`${ref.objectId}@${ref.version}`));
  if (landing.gasCoins.length === 0 && !object) return undefined;

  const cancel = new Transaction();
  cancel.setSender(wallet);
  cancel.setGasPrice(BigInt(gasData.price ?? 0));
  cancel.setGasBudget(BigInt(gasData.budget ?? 0));
  cancel.setGasPayment(gasData.payment ?? []);
  cancel.setExpiration(expiration);
  cancel.transferObjects(
    [object && landing.gasCoins.length === 0 ? cancel.objectRef(object) : cancel.gas],
    wallet,
  );
  return toBase64(await cancel.build());
}
