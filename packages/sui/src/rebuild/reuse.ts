import { isSystemPackage } from '../move-types.ts';
import { callsOf, unusualCommand } from '../read/program.ts';
import { broughtObjects } from './brought.ts';
import { type Builder, type Job, unrepeatable } from './builder.ts';
import { needsToSpend } from './purse.ts';
import { replay } from './replay.ts';

/** Any action: the precedent's commands again, with the wallet's present coins, objects and amount. */
export const reuse: Builder = {
  fits: () => true,

  needs(job) {
    if (whyUnrepeatable(job)) return {};
    const { program, spent } = job;
    const brought = broughtObjects(job);
    const coins = [...spent, ...brought].map(({ coin }) => coin);
    const withdrawn = program.inputs.map(({ fundsWithdrawal }) => fundsWithdrawal?.coinType);
    const { balances, objects } = needsToSpend([...coins, ...withdrawn].filter((coin) => coin !== undefined));
    const usedUp = brought.flatMap(({ type, coin, kept }) => (type && !coin && !kept ? type : []));
    const packages = callsOf(program)
      .map((call) => call.package)
      .filter((id) => !isSystemPackage(id));
    return { balances, objects: [...objects, ...usedUp], packages };
  },

  build(job, holdings) {
    const why = whyUnrepeatable(job);
    if (why) throw unrepeatable(why);
    return replay(job, holdings);
  },
};

function whyUnrepeatable(job: Job): string | undefined {
  const { program, action, precedent } = job;
  const unusual = program.commands.map(unusualCommand).find(Boolean);
  if (unusual) return `has the command "${unusual}"`;
  for (const { kind, pure, objectId, fundsWithdrawal } of program.inputs) {
    if (kind === 'RECEIVING') return 'received an object that can be received only once';
    if (fundsWithdrawal && (fundsWithdrawal.source ?? 'SENDER') !== 'SENDER')
      return "drew on another address's funds";
    if (kind !== 'PURE' && pure === undefined && !objectId && !fundsWithdrawal)
      return 'has an input of an unknown kind';
  }
  const gone = broughtObjects(job).filter(({ coin, kept }) => !coin && !kept);
  if (gone.some(({ type }) => !type)) return 'used up an object whose type is not on record';
  if (gone.some(({ givenTo }) => givenTo || action.category === 'nft'))
    return 'parted with one particular object';
  const deleted = new Set(
    precedent.objectChanges
      .filter((change) => change.idOperation === 'DELETED')
      .map((change) => change.objectId),
  );
  const endedShared = program.inputs.some(
    ({ kind, objectId = '' }) => kind === 'SHARED' && deleted.has(objectId),
  );
  return endedShared ? 'deleted a shared object that it needs' : undefined;
}
