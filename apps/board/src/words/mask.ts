export const HIDDEN = '••••••';

/** Whatever can be looked up to find the wallet. Each pattern takes a whole run, so the time stays linear. */
const ADDRESS = /\b0x\w+(?:(?:…|\.{3})\w+)?/gi;
/** An error quotes what was typed, which is an address or a name with a slip anywhere in it. */
const QUOTED = /"[^"]*"/g;
const DIGEST_OR_BLOB = /[\w-]{32,}/g;
const WORD = /[\w.@-]+/g;
const SUI_NAME = /\.sui\b|@\w/i;

/** The text without its addresses (full or shortened), SuiNS names, digests and blob ids. */
export function mask(text: string): string {
  return text
    .replace(QUOTED, `"${HIDDEN}"`)
    .replace(ADDRESS, `0x${HIDDEN}`)
    .replace(DIGEST_OR_BLOB, HIDDEN)
    .replace(WORD, (word) => (SUI_NAME.test(word) ? HIDDEN + (word.endsWith('.') ? '.' : '') : word));
}
