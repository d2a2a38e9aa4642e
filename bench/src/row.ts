const SAMPLES = 2000;
const WARM_UP = 500;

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

export async function medianTime(runs: number, work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) times.push(await timed(work));
  return percentile(0.5, times);
}

/** In turn, so that each meets the same noise. */
export async function p99s(calls: (() => Promise<unknown>)[]): Promise<number[]> {
  const samples = calls.map((): number[] => []);
  for (let round = 0; round < WARM_UP + SAMPLES; round++) {
    for (const [index, call] of calls.entries()) samples[index]?.push(await timed(call));
  }
  return samples.map((times) => percentile(0.99, times.slice(WARM_UP)));
}
