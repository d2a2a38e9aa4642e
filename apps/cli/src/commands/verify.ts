import {
  boardOf,
  DEFAULT_POLICY,
  EMPTY_TALLY,
  type Memory,
  plainText,
  plural,
  tallyMemory,
} from '@shadowright/core';
import { verifyLicence } from '@shadowright/memory/portable';
import { type CommonOptions, environment } from '../environment.ts';
import { readLicenceFile } from '../files/licence-file.ts';
import { renderBoard } from '../render/board.ts';
import { NO_CONTROLS, renderControls } from '../render/controls.ts';
import { paint, print, printJson } from '../terminal.ts';

export async function verify(
  file: string,
  options: CommonOptions & { trust?: string; chain?: boolean },
): Promise<void> {
  let tally = EMPTY_TALLY;
  const onMemory = (memory: Memory): void => {
    tally = tallyMemory(tally, memory, DEFAULT_POLICY);
  };
  const licence = await verifyLicence(await readLicenceFile(file), { trust: options.trust, onMemory });
  if (options.chain) await (await import('./verify-chain.ts')).verifyOnChain(environment(options), licence);
  const { network, publicKey, exportedAt, wallet, count, saved } = licence;
  const board = boardOf(wallet, tally, DEFAULT_POLICY);
  const [trusted, checkedOnChain] = [options.trust !== undefined, options.chain ?? false];
  if (options.json)
    return printJson({
      ...board,
      network,
      exportedAt,
      publicKey,
      trusted,
      checkedOnChain,
      controls: licence.controls ?? null,
    });
  print(
    ...renderBoard({ ...board, synthetic: network === 'sandbox' }),
    '',
    paint(
      'green',
      `Verified ${plural(count, 'memory', 'memories')}: the signature, each hash, each seal, each verdict and each chore forecast.`,
    ),
    saved
      ? `${renderControls(saved.controls)} The board above is under the default policy.`
      : paint('yellow', NO_CONTROLS),
    checkedOnChain
      ? paint('green', `Each decision is as ${network} has it, and none since the first is left out.`)
      : paint(
          'dim',
          `It holds as of ${new Date(exportedAt).toISOString()}. Add --chain to check each decision against Sui, and to look for later ones.`,
        ),
    trusted
      ? paint('green', 'It is signed by the key that you trust.')
      : paint(
          'yellow',
          `It is signed by ${plainText(publicKey)}. Anyone can sign a file: check the key with --trust.`,
        ),
  );
}
