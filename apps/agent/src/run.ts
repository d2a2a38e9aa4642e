import type { Signer } from '@mysten/sui/cryptography';
import { type ChoreReport, RequestError } from '@shadowright/client';
import { InputError, messageOf } from '@shadowright/core';
import { Alarm } from './alarm.ts';
import { type Connection, connect } from './connect.ts';
import { loadKey } from './key.ts';
import { explain, print } from './output.ts';
import { readPairing } from './pairing.ts';
import type { Options } from './settings.ts';

const FIRST_RETRY_MS = 2000;
/** Events wake the agent, so this only makes up for one that was missed. A step that is due costs credits to build. */
const LONGEST_WAIT_MS = 30 * 60_000;

export async function run(options: Options & { once?: boolean }): Promise<void> {
  const pairing = readPairing(options);
  const signer = loadKey(options, pairing);
  if (!pairing)
    throw new InputError('It is not paired with a wallet yet. Run "shadowright-agent pair" first.');
  if (options.once)
    return void (await doChores(await connect(pairing, signer, options), signer, options, new Set()));

  const alarm = new Alarm();
  const said = new Set<string>();
  let connection: Connection | undefined;
  for (let retryMs = FIRST_RETRY_MS; ; retryMs = Math.min(2 * retryMs, LONGEST_WAIT_MS)) {
    let waitMs = retryMs;
    try {
      if (!connection) {
        connection = await connect(pairing, signer, options);
        void alarm.listen(connection.shadowright, connection.wallet);
        const [address, { wallet }] = [signer.toSuiAddress(), connection];
        print(
          options,
          { event: 'started', address, wallet },
          `Agent ${address} is doing the chores of ${wallet}.`,
        );
      }
      const { left, nextDueAt } = await doChores(connection, signer, options, said);
      if (left.length === 0) [waitMs, retryMs] = [LONGEST_WAIT_MS, FIRST_RETRY_MS / 2];
      if (nextDueAt !== null && nextDueAt > Date.now()) waitMs = Math.min(waitMs, nextDueAt - Date.now());
    } catch (error) {
      if (error instanceof InputError || (error instanceof RequestError && error.status === 401)) throw error;
      const message = messageOf(error);
      print(options, { event: 'error', message }, `${message} It will try again.`);
    }
    await alarm.wait(waitMs);
  }
}

/** @param said Why steps were left, as printed before, so that a retry does not say it again. */
async function doChores(
  { shadowright, ...settings }: Connection,
  signer: Signer,
  options: Options,
  said: Set<string>,
): Promise<ChoreReport> {
  const report = await shadowright.doChores(signer, settings);
  for (const { item, digest } of report.done)
    print(options, { event: 'done', chore: item.chore, digest }, `Done: ${item.action.text}, in ${digest}.`);
  if (report.left.length === 0) said.clear();
  for (const { item, reasons, request } of report.left) {
    const line = `Left: ${item.action.text}. ${reasons.map(explain).join(' ')}`;
    if (!said.has(line)) print(options, { event: 'left', chore: item.chore, reasons, request }, line);
    said.add(line);
  }
  return report;
}
