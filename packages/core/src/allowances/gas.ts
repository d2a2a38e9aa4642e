/** What a spender should be given, in MIST: 0.1 SUI, for some dozens of steps. */
export const ADVISED_GAS = 100_000_000n;

/** Below this the owner is warned. A swap's gas budget can be 0.02 SUI, though it uses a fraction of that. */
export const LOW_GAS = 30_000_000n;
