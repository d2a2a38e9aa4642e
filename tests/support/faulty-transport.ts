import { setTimeout as sleep } from 'node:timers/promises';

const RATES = { duplicate: 0.1, delay: 0.1, lostAnswer: 0.01 };
const LONGEST_DELAY_MS = 40;

/**
 * One process's view of a transport, with a bad network and a short life. Messages come twice, late and so out of
 * order; a write may land without its answer; and after `steps` calls the process is dead: nothing more that it
 * does has any effect. `random` decides it all.
 */
export function faultyTransport(transport, random, steps, onCrash) {
  let left = steps;
  const delay = () => random() < RATES.delay && sleep(random() * LONGEST_DELAY_MS);
  const step = () => {
    if (--left === 0) onCrash();
    if (left <= 0) throw new Error('The process is dead.');
  };
  const unreliable =
    (method) =>
    async (...args) => {
      await delay();
      step();
      const result = await transport[method](...args);
      step();
      if (random() < RATES.lostAnswer) throw new Error('The answer was lost.');
      return result;
    };
  const overrides = {
    create: unreliable('create'),
    put: unreliable('put'),
    get: unreliable('get'),
    request: unreliable('request'),
    consume: (stream, name, inFlight, deliver, signal) =>
      transport.consume(
        stream,
        name,
        inFlight,
        async (message, attempt) => {
          const once = async () => {
            await delay();
            return deliver(message, attempt);
          };
          const [retryInMs] = await Promise.all([once(), random() < RATES.duplicate && once()]);
          return left > 0 ? retryInMs : 1;
        },
        signal,
      ),
  };
  return withOverrides(transport, overrides);
}

/** One process's view of a transport, in which these methods stand in for its own. */
export function withOverrides(transport, overrides) {
  return new Proxy(transport, { get: (_, name) => overrides[name] ?? transport[name].bind(transport) });
}
