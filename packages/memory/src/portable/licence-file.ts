import {
  addressSchema,
  type Controls,
  hashControls,
  hashSchema,
  networkSchema,
  type SigningKey,
  signText,
  timeSchema,
  toJson,
} from '@shadowright/core';
import { z } from 'zod';

export const LICENCE_FORMAT = 'shadowright-licence';
/** Version 2 added `controls`. */
export const LICENCE_VERSIONS = [1, 2] as const;

export const licenceFileSchema = z.object({
  format: z.literal(LICENCE_FORMAT),
  version: z.literal(LICENCE_VERSIONS),
  network: networkSchema,
  wallet: addressSchema,
  exportedAt: timeSchema,
  count: z.int().positive(),
  /** The last memory's hash. Each memory names the one before, so signing this signs them all. */
  head: hashSchema,
  /** What the owner had set when it was exported. */
  controls: z.record(z.string(), z.unknown()).optional(),
  publicKey: z.string(),
  signature: z.string(),
  /** Each memory's exact text, which holds its opened seal. */
  memories: z.array(z.string()),
});
export type LicenceFile = z.infer<typeof licenceFileSchema>;
export type LicenceHeader = Omit<LicenceFile, 'memories'>;

type Signed = Omit<LicenceHeader, 'publicKey' | 'signature'>;

export function signLicence(
  key: SigningKey,
  facts: Omit<Signed, 'format' | 'version' | 'controls'>,
  controls: Controls,
): LicenceHeader {
  const signed = {
    format: LICENCE_FORMAT,
    version: 2,
    ...facts,
    controls: JSON.parse(toJson(controls)),
  } as const;
  return { ...signed, publicKey: key.publicKey, signature: signText(key, signedStatement(signed)) };
}

/** It names the version, so a file cannot shed its controls by passing for version 1. */
export function signedStatement({
  version,
  network,
  wallet,
  exportedAt,
  count,
  head,
  controls = {},
}: Signed): string {
  const facts = [`${LICENCE_FORMAT}/${version}`, network, wallet, exportedAt, count, head];
  return (version === 1 ? facts : [...facts, hashControls(controls)]).join(' ');
}
