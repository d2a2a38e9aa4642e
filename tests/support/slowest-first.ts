import { BaseSequencer } from 'vitest/node';

const SLOWEST =
  /(kills|simulation|acting-alone|manual|writing|promise-year|cluster|agent|scaling)\.test\.ts$|\/e2e\//;

/** A fresh checkout has no timings to go by, and a slow file that starts last leaves the other workers idle. */
export class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => Number(SLOWEST.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}
