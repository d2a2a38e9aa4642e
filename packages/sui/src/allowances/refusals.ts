const CAUSES: Record<string, string> = {
  0: "The sender is not the allowance's spender.",
  2: 'The allowance has expired.',
  3: "It would go over the allowance's lifetime cap.",
  4: "It would go over the allowance's rate limit.",
  8: 'The allowance has not started.',
  9: 'The allowance is bound to an app.',
  16: "This network's protocol has no allowances yet. Hand the chore over without a spender, or try again once the network has upgraded.",
};

/** Nodes spell the code in one of two ways, according to whether they can read the module's error constants. */
const ABORT = /0x0*2::allowance::.*?(?:abort code: |abort\(code = )(\d+)/;

/** Says why `0x2::allowance` aborted in plain words. Any other failure is given back as it is. */
export function explainFailure(failure: string): string {
  return CAUSES[ABORT.exec(failure)?.[1] ?? ''] ?? failure;
}
