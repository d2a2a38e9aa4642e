const ETHEREUM_DIGITS = 40;
/** `0x2` and its like are written short on purpose. */
const SHORTHAND_DIGITS = 8;

/** Sui pads a short address with zeros, which turns a slip in copying into a stranger's wallet. */
export function questionAbout(spelling: string): string | undefined {
  const digits = /^0x([0-9a-f]+)$/i.exec(spelling.trim())?.[1]?.length ?? 0;
  if (digits <= SHORTHAND_DIGITS || digits >= 64) return undefined;
  const question =
    digits === ETHEREUM_DIGITS ? 'Is this an Ethereum address?' : 'Is part of this address missing?';
  return `${question} It has ${digits} hex digits, and a Sui address has 64. If the rest are leading zeros, write them out.`;
}
