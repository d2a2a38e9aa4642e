import { bcs } from '@mysten/sui/bcs';
import { FRAMEWORK } from '../move-types.ts';
import type { Argument, Command } from '../read/program.ts';

export const GAS: Argument = { kind: 'GAS' };

type DraftInput =
  | { kind: 'PURE'; pure: string }
  | { objectId: string }
  | { kind: 'FUNDS_WITHDRAWAL'; fundsWithdrawal: { amount: string; coinType: string; source: string } };

/** The `transaction` argument of `simulateTransaction`. The node resolves its objects and selects its gas. */
export interface UnresolvedTransaction {
  version: 1;
  sender: string;
  kind: {
    kind: 'PROGRAMMABLE_TRANSACTION';
    programmableTransaction: { inputs: DraftInput[]; commands: Command[] };
  };
}

/** A transaction being written, in the shape of Sui's JSON. */
export class Draft {
  readonly #inputs: DraftInput[] = [];
  readonly #commands: Command[] = [];
  readonly #known = new Map<string, Argument>();

  /** Sui refuses an object that is an input twice. */
  object(objectId: string): Argument {
    return this.#input({ objectId }, objectId);
  }

  /** Values with the same `key` share one input. */
  pure(base64: string, key?: string): Argument {
    return this.#input({ kind: 'PURE', pure: base64 }, key);
  }

  u64(value: bigint): Argument {
    return this.pure(bcs.u64().serialize(value).toBase64());
  }

  address(address: string): Argument {
    return this.pure(bcs.Address.serialize(address).toBase64());
  }

  /** From the sender's own address balance, or else from a funder's under an allowance. */
  withdrawal(coinType: string, amount: bigint, from?: { funder: string; allowance: string }): Argument {
    return this.#input({
      kind: 'FUNDS_WITHDRAWAL',
      fundsWithdrawal: {
        amount: `${amount}`,
        coinType,
        source: from ? 'SENDER_ALLOWANCE' : 'SENDER',
        ...from,
      },
    });
  }

  add(command: Command): Argument {
    return { kind: 'RESULT', result: this.#commands.push(command) - 1 };
  }

  /** @example draft.call(`${SYSTEM}::sui_system::request_withdraw_stake`, [], [state, stake]) */
  call(target: string, typeArguments: string[], args: Argument[]): Argument {
    const [id = '', module = '', name = ''] = target.split('::');
    return this.add({ moveCall: { package: id, module, function: name, typeArguments, arguments: args } });
  }

  /** @example draft.framework('coin::zero', SUI) */
  framework(name: string, coin: string, ...args: Argument[]): Argument {
    return this.call(`${FRAMEWORK}::${name}`, [coin], args);
  }

  /** @param versions Package ids to call in place of others. */
  finish(sender: string, versions: ReadonlyMap<string, string> = new Map()): UnresolvedTransaction {
    const commands = this.#commands.map(({ moveCall, ...other }) =>
      moveCall
        ? { moveCall: { ...moveCall, package: versions.get(moveCall.package) ?? moveCall.package } }
        : other,
    );
    const programmableTransaction = { inputs: this.#inputs, commands };
    return { version: 1, sender, kind: { kind: 'PROGRAMMABLE_TRANSACTION', programmableTransaction } };
  }

  #input(input: DraftInput, key?: string): Argument {
    const argument = (key && this.#known.get(key)) || { kind: 'INPUT', input: this.#inputs.push(input) - 1 };
    if (key) this.#known.set(key, argument);
    return argument;
  }
}
