export interface Row {
  name: string;
  value: number;
  baseline: number;
  target: string;
  met: boolean;
}

export function atMost(factor: number, what: string, name: string, value: number, baseline: number): Row {
  return { name, value, baseline, target: `at most ${factor}x ${what}`, met: value <= factor * baseline };
}

export function atLeast(factor: number, what: string, name: string, value: number, baseline: number): Row {
  return { name, value, baseline, target: `at least ${factor}x ${what}`, met: value >= factor * baseline };
}

export function percentile(share: number, samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1] ?? Number.NaN;
}

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}
