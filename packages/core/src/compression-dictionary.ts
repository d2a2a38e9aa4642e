// Text that stored messages have in common, for deflate to refer to. The most frequent comes last, where it is cheapest.
// Stored data cannot be read without these exact bytes. A better dictionary needs a new `FORMAT` beside this one.

const SUI = `0x${'2'.padStart(64, '0')}::sui::SUI`;

export const DICTIONARY = [
  `{"v":1,"action":{"category":"transfer","verb":"send","target":"0x","coin":"${SUI}","intoCoin":null}`,
].join('');
