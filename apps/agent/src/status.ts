import type { Signer } from '@mysten/sui/cryptography';
import { ADVISED_GAS, LOW_GAS } from '@shadowright/core';
import { type Connection, connect } from './connect.ts';
import { loadKey } from './key.ts';
import { explain, print } from './output.ts';
import { readPairing } from './pairing.ts';
import type { Options } from './settings.ts';

const inSui = (mist: bigint): string => `${Number(mist / 100_000n) / 10_000} SUI`;
const GAS_ADVICE = `Send it about ${inSui(ADVISED_GAS)}. A step costs a few thousandths of a SUI.`;

export async function status(options: Options): Promise<void> {
  const pairing = readPairing(options);
  const signer = loadKey(options, pairing);
  if (pairing) return showStatus(signer, await connect(pairing, signer, options), options);
  const address = signer.toSuiAddress();
  print(
    options,
    { address, wallet: null, gas: null, advisedGas: `${ADVISED_GAS}`, items: [] },
    `Address: ${address}`,
    `Gas: ${GAS_ADVICE}`,
    'Wallet: none yet. Make a token for this agent in the board, and run "shadowright-agent pair".',
  );
}

export async function showStatus(signer: Signer, connection: Connection, options: Options): Promise<void> {
  const { shadowright, client, wallet, network } = connection;
  const address = signer.toSuiAddress();
  const [{ items }, gas] = await Promise.all([
    shadowright.agenda(wallet),
    client.core.getBalance({ owner: address }).then(
      ({ balance }) => BigInt(balance.balance),
      () => null,
    ),
  ]);
  const held = gas === null ? 'unknown, as the Sui node does not answer' : inSui(gas);
  const steps = items.map(
    ({ action, dueAt, reason }) =>
      `Next: ${action.text}, due ${new Date(dueAt).toLocaleString()}.${reason && reason.code !== 'not-due' ? ` ${explain(reason)}` : ''}`,
  );
  print(
    options,
    { address, wallet, network, gas: gas?.toString() ?? null, advisedGas: `${ADVISED_GAS}`, items },
    `Address: ${address}`,
    `Gas: ${held}.${(gas ?? 0n) < LOW_GAS ? ` ${GAS_ADVICE}` : ''}`,
    `Wallet: ${wallet} on ${network}`,
    ...(steps.length > 0
      ? steps
      : [
          'Nothing is handed over yet. Hand a chore to this agent in the board, and keep "shadowright-agent run" running.',
        ]),
  );
}
