import { keyOf, readNumbered } from '@shadowright/bus';
import { type Memory, messageOf, type Recall } from '@shadowright/core';
import { isWalrusConfigured, recallThroughJudge, walrusSettingsOf } from '@shadowright/memory';
import { archiveStatus, lessons, type ServiceContext, searchMemories } from '@shadowright/shared';

/**
 * A wallet's memories 1 to `through`, in order, for a learner that starts with nothing: those on Walrus by verified
 * recall, then the lessons since. Where Walrus cannot give them at once, the bus gives the same texts.
 */
export async function* recallMemories(
  context: ServiceContext,
  wallet: string,
  through: number,
): AsyncIterable<Memory> {
  const recalled = await fromWalrus(context, wallet, through).catch((error): Memory[] => {
    context.log.info({ wallet }, `Loading memories from the bus instead. ${messageOf(error)}`);
    return [];
  });
  yield* recalled;
  yield* readNumbered(context.bus, lessons, wallet, recalled.length, through);
}

async function fromWalrus({ bus, env }: ServiceContext, wallet: string, through: number): Promise<Memory[]> {
  const settings = walrusSettingsOf(env);
  if (!settings || through === 0 || !(await bus.get(archiveStatus, wallet))?.stored) return [];
  const recalled: Memory[] = [];
  await recallThroughJudge(bus, { wallet, purpose: 'load', signal: bus.signal }, (memory) => {
    if (memory.seq <= through) recalled.push(memory);
  });
  // The last hash vouches for all before it.
  const last = recalled.at(-1);
  if (last && last.hash !== (await bus.get(lessons, keyOf(wallet, last.seq)))?.hash) {
    throw new Error(
      'Walrus Memory holds another history of this wallet. Does a second instance use the account?',
    );
  }
  return recalled;
}

/** Search by meaning among memories 1 to `through`, where Walrus Memory is configured. It rejects rather than waits. */
export function semanticRecall(
  { bus, env }: ServiceContext,
  wallet: string,
  through: number,
): Recall | undefined {
  if (!isWalrusConfigured(env)) return undefined;
  return async (query, order) => {
    const { seqs } = await bus.ask(searchMemories, { wallet, query, order });
    return seqs.filter((seq) => seq <= through);
  };
}
