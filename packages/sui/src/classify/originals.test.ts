import { describe, expect, it } from 'vitest';
import { isSystemPackage } from '../move-types.ts';
import { protocolName } from '../protocols/table.ts';
import { callsOf } from '../read/program.ts';
import { readTransaction } from '../read/transaction.ts';
import {
  APP,
  activityOf,
  type Example,
  id,
  POOL,
  packageOf,
  shared,
  transactionOf,
} from '../testing/example.ts';
import { noRealData, realRows } from '../testing/real-data.ts';
import { classify } from './classify.ts';
import { packagesToResolve } from './originals.ts';

const CETUS = packageOf('Cetus');
const NEWER = id('2');

function swap(target: string, types: string, events = [`${types}::pool::SwapEvent`]): Example {
  return {
    does: (tx) => tx.moveCall({ target, arguments: [shared(tx, POOL)] }),
    objects: [{ id: POOL, type: `${types}::pool::Pool`, from: 'SHARED', to: 'SHARED' }],
    events,
  };
}

/** The activity as it would be had this version been called. */
function calling(version: string, { footprint, ...rest }) {
  return { ...rest, footprint: { ...footprint, inputs: { ...footprint.inputs, packages: [version] } } };
}

describe('a package upgrade', () => {
  it.each([APP, CETUS])("changes only the version, given the chain's answer", (original) => {
    const upgraded = activityOf({ does: [`${NEWER}::pool::swap`] }, new Map([[NEWER, original]]));
    expect(upgraded).toEqual(calling(NEWER, activityOf({ does: [`${original}::pool::swap`] })));
  });

  it.each([
    [APP, 'pool::swap'],
    [CETUS, 'pool::flash_swap'],
    [CETUS, 'pool_script_v2::swap_a2b'],
  ])('changes only the version offline, where types reveal the original: %s::%s', (original, name) => {
    expect(activityOf(swap(`${NEWER}::${name}`, original))).toEqual(
      calling(NEWER, activityOf(swap(`${original}::${name}`, original))),
    );
  });

  it('is seen through though the new version defines an event', () => {
    expect(activityOf(swap(`${NEWER}::pool::swap`, APP, [`${NEWER}::pool::SwapEventV2`])).action.target).toBe(
      APP,
    );
  });

  it('is looked up only for packages that are neither listed nor part of Sui', () => {
    const does = ['0x2::coin::zero', `${CETUS}::pool::swap`, `${APP}::a::b`, `${APP}::c::d`];
    expect(packagesToResolve(transactionOf({ does }))).toEqual([APP]);
  });
});

describe('a look-alike package is its own target', () => {
  it('when it copies the names', () => {
    expect(activityOf(swap(`${APP}::pool::swap`, APP)).action.target).toBe(APP);
  });

  it('when it also trades in the real pool', () => {
    const events = [`${APP}::pool::SwapEvent`, `${CETUS}::pool::SwapEvent`];
    expect(activityOf(swap(`${APP}::pool::swap`, CETUS, events)).action.target).toBe(APP);
  });

  it.each([new Map([[APP, APP]]), new Map()])(
    'when it stages an upgrade, and the chain does not bear it out',
    (originals) => {
      const { action, footprint } = activityOf(swap(`${APP}::pool::swap`, CETUS), originals);
      expect([action.target, footprint.calls]).toEqual([APP, [`${APP}::pool::swap`]]);
    },
  );

  it("when it copies the framework's or the validators' names", () => {
    const events = [{ type: `${APP}::validator::StakingRequestEvent`, json: { validator_address: id('7') } }];
    const { action, footprint } = activityOf({
      does: [`${APP}::sui_system::request_add_stake`, `${APP}::coin::split`],
      events,
    });
    expect(action.target).toBe(APP);
    expect(footprint.calls).toContain(`${APP}::coin::split`);
  });
});

describe.skipIf(noRealData)('real transactions at listed protocols', () => {
  it('keep their actions offline when every called package gets a new id', () => {
    let compared = 0;
    for (const transaction of realRows('transactions').map(readTransaction)) {
      const before = classify(transaction);
      if ('skip' in before || !transaction.program || !protocolName(before.activity.action.target)) continue;
      for (const call of callsOf(transaction.program)) {
        if (!isSystemPackage(call.package)) call.package = `${call.package.slice(0, -4)}beef`;
      }
      expect(classify(transaction)).toMatchObject({ activity: { action: before.activity.action } });
      compared += 1;
    }
    expect(compared).toBeGreaterThan(50);
  });
});
