import { SUI } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { APP, activityOf, type Example, FRIEND, id, ME, ONE, packageOf, USDC } from '../testing/example.ts';

const [SCALLOP, NAVI, HAEDAL, SPRING] = ['Scallop', 'Navi', 'Haedal', 'SpringSui'].map(packageOf);
const INCENTIVES = id('9');
const pays: Example['moves'] = [[-ONE, SUI]];
const gets: Example['moves'] = [[ONE, USDC]];
const kiosk = { id: id('2'), type: '0x2::kiosk::Kiosk', from: 'SHARED', to: 'SHARED' };
const penguin = { id: id('1'), type: `${APP}::things::Penguin` };
const unlocked = (call) => [`${INCENTIVES}::user::unstake_v2`, call, `${INCENTIVES}::user::stake_v2`];

describe('what people do every day', () => {
  it.each<[string, Example, string]>([
    [
      'a loan whose obligation is unstaked for it and staked again',
      { does: unlocked(`${SCALLOP}::borrow::borrow`), moves: gets },
      `defi borrow ${SCALLOP}`,
    ],
    [
      'collateral taken out in the same way',
      { does: unlocked(`${SCALLOP}::withdraw_collateral::withdraw_collateral`), moves: gets },
      `defi withdraw ${SCALLOP}`,
    ],
    [
      'a last repayment, after which nothing is staked',
      { does: unlocked(`${SCALLOP}::repay::repay`).slice(0, 2), moves: pays },
      `defi repay ${SCALLOP}`,
    ],
    [
      'rewards claimed and turned into a staking token',
      {
        does: [`${NAVI}::incentive_v3::claim_reward`, `${SPRING}::liquid_staking::mint`],
        moves: [[ONE, `${SPRING}::spring_sui::SPRING_SUI`]],
      },
      `claim claim ${NAVI}`,
    ],
    [
      'a stake moved to another pool',
      { does: [`${APP}::farm::unstake`, `${APP}::farm::stake`] },
      `stake stake ${APP}`,
    ],
    [
      'an unstake that also pays the rewards',
      { does: [`${APP}::farm::unstake_and_claim`], moves: gets },
      `stake unstake ${APP}`,
    ],
    [
      'a delayed unstake, which gives only a ticket',
      {
        does: [`${HAEDAL}::staking::request_unstake_delay`],
        moves: [[-ONE, `${HAEDAL}::hasui::HASUI`]],
        objects: [{ id: id('1'), type: `${HAEDAL}::staking::UnstakeTicket`, from: null, to: ME }],
      },
      `stake unstake ${HAEDAL}`,
    ],
    [
      'an airdrop that is unwrapped',
      { does: [`${APP}::airdrop::unwrap`], moves: gets, objects: [{ ...penguin, from: ME, to: null }] },
      `claim claim ${APP}`,
    ],
    ['vested coins', { does: [`${APP}::linear_vesting::withdraw`], moves: gets }, `claim claim ${APP}`],
    [
      'an airdrop that charges a fee',
      { does: [`${APP}::distributor::claim`], moves: [...pays, ...gets] },
      `claim claim ${APP}`,
    ],
    [
      "a mint straight into the wallet's kiosk",
      { does: [`${APP}::launch::public_mint`], moves: pays, objects: [kiosk] },
      `nft mint ${APP}`,
    ],
    [
      'a collectible sent out of a kiosk',
      { does: ['0x2::kiosk::take'], objects: [kiosk, { ...penguin, from: 'OBJECT', to: FRIEND }] },
      `nft send ${FRIEND}`,
    ],
    [
      'a name renewed through a package that is not listed',
      { does: [`${APP}::payment::init_renewal`, `${APP}::payment::renew`], moves: pays },
      `nft renew ${APP}`,
    ],
    [
      "a coin sent to another chain by Wormhole's native transfers",
      { does: [`${APP}::ntt::prepare_transfer`, `${APP}::ntt::transfer`], moves: pays },
      `other bridge ${APP}`,
    ],
  ])('%s', (_, example, expected) => {
    const { category, verb, target } = activityOf(example).action;
    expect(`${category} ${verb} ${target}`).toBe(expected);
  });
});
