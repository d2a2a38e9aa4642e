import type { CoinAmount, Footprint } from '@shadowright/core';
import { memoize } from '../memoize.ts';
import { KIOSK } from '../move-types.ts';
import { type Intent, lookUp } from '../protocols/intents.ts';
import type { Protocol, Signature } from '../protocols/protocol.ts';
import { protocolOf, signatureOf } from '../protocols/table.ts';
import { intentOfName } from '../protocols/vocabulary.ts';
import {
  type Command,
  callsOf,
  inputOf,
  type MoveCall,
  type Program,
  unusualCommand,
} from '../read/program.ts';
import type { Execution } from '../read/transaction.ts';
import { balancesOf, isDust } from './balances.ts';
import { inputsOf } from './inputs.ts';
import { namedAddressesOf } from './named-addresses.ts';
import { objectMovesOf } from './objects.ts';
import { identityOf, type Originals } from './originals.ts';
import { isPlumbing, movesFunds } from './plumbing.ts';

/** One call, with what is known about it. */
export interface Step {
  call: MoveCall;
  /** `module::function` */
  name: string;
  /** The package by its original id. */
  target: string;
  /** `target::module::function`, as the footprint lists it. */
  fullName: string;
  protocol: Protocol | undefined;
  signature: Signature | undefined;
  intent: Intent | null;
}

/** All that the rules look at. */
export interface Evidence {
  program: Program;
  /** The calls in order, without plumbing. */
  steps: Step[];
  events: Execution['events'];
  footprint: Footprint;
  gainedObjects: string[];
  changedObjects: Execution['objectChanges'];
  changesKiosk: boolean;
  /** Who paid the gas, if the wallet did not. */
  sponsor: string | undefined;
  /** What `withoutFees` took out of the footprint. */
  fees: CoinAmount[];
  /** Whether the wallet lost, or gained, more than dust. */
  spends: boolean;
  receives: boolean;
}

export function gatherEvidence(execution: Execution, program: Program, originals: Originals): Evidence {
  const allSteps = callsOf(program)
    .filter((call) => !movesFunds(call))
    .map((call) => toStep(call, originals));
  const balances = balancesOf(execution);
  const { lost, gained } = objectMovesOf(execution, program);
  const calls = sortedSet([
    ...allSteps.map(({ fullName }) => fullName),
    ...program.commands.map((command) => commandNameOf(command, program)),
  ]);
  return {
    program,
    steps: allSteps.filter(({ call }) => !isPlumbing(call)),
    events: execution.events,
    footprint: {
      ...balances,
      objectsOut: lost,
      calls,
      sharedObjects: sortedSet(
        program.inputs.map(({ kind, objectId }) => (kind === 'SHARED' ? objectId : undefined)),
      ),
      namedAddresses: namedAddressesOf(program, execution.sender),
      gasBudget: execution.gasBudget,
      inputs: inputsOf(execution, program, allSteps, calls),
    },
    gainedObjects: gained,
    changedObjects: execution.objectChanges,
    changesKiosk: execution.objectChanges.some(({ objectType }) => objectType === KIOSK),
    sponsor: execution.gasOwner === execution.sender ? undefined : execution.gasOwner,
    fees: [],
    spends: !balances.spent.every(isDust),
    receives: !balances.received.every(isDust),
  };
}

/** The footprint's entry for a command that is no call. One that only moves coins or objects has none. */
function commandNameOf(command: Command, program: Program): string | undefined {
  const { makeMoveVector } = command;
  // A list of values could spell out an address byte by byte, so it is recorded like a call.
  const listsValues = makeMoveVector?.elements.some((element) => inputOf(program, element)?.kind === 'PURE');
  return listsValues ? 'vector of values' : unusualCommand(command);
}

function toStep(call: MoveCall, originals: Originals): Step {
  return {
    call,
    ...lookUpFunction(`${identityOf(call.package, originals)}::${call.module}::${call.function}`),
  };
}

const lookUpFunction = memoize((fullName): Omit<Step, 'call'> => {
  const [target = '', ...rest] = fullName.split('::');
  const name = rest.join('::');
  const protocol = protocolOf(target);
  const intent = (protocol?.calls && lookUp(protocol.calls, name)) ?? intentOfName(name);
  return { name, target, fullName, protocol, signature: signatureOf(target, name), intent };
});

function sortedSet(items: (string | undefined)[]): string[] {
  return [...new Set(items)].filter((item) => item !== undefined).sort();
}
