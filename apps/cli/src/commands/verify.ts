import { foldBoard, plainText, plural } from '@shadowright/core';
import { verifyLicence } from '@shadowright/memory/licence-file';
import { type CommonOptions, environment } from '../environment.ts';
import { readLicenceJson } from '../licence-json.ts';
import { renderBoard } from '../render-board.ts';
import { paint, print, printJson } from '../terminal.ts';

export async function verify(
  file: string,
  options: CommonOptions & { trust?: string; chain?: boolean },
): Promise<void> {
  const licence = await verifyLicence(readLicenceJson(file), options.trust);
  if (options.chain) await (await import('./verify-chain.ts')).verifyOnChain(environment(options), licence);
  const { network, publicKey, exportedAt, wallet, memories } = licence;
  const board = foldBoard(wallet, memories);
  const [trusted, checkedOnChain] = [options.trust !== undefined, options.chain ?? false];
  if (options.json) return printJson({ ...board, network, exportedAt, publicKey, trusted, checkedOnChain });
  print(
    ...renderBoard({ ...board, synthetic: network === 'sandbox' }),
    '',
    paint(
      'green',
      `Verified ${plural(memories.length, 'memory', 'memories')}: the signature, each hash, each seal and each verdict.`,
    ),
    checkedOnChain
      ? paint(
          'green',
          `Each decision is as ${network} has it, and none between the first and the last is left out.`,
        )
      : paint('dim', 'Add --chain to check each decision against Sui.'),
    trusted
      ? paint('green', 'It is signed by the key that you trust.')
      : paint(
          'yellow',
          `It is signed by ${plainText(publicKey)}. Anyone can sign a file: check the key with --trust.`,
        ),
  );
}
