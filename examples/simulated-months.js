// An agent pays half a year of rent without the owner's key, on a simulated chain and in a few seconds.
// It needs no settings, and Node 24: `npx node node_modules/shadowright/examples/simulated-months.js`.
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { Shadowright } from 'shadowright/client';
import { COINS, ONE_SUI, ONE_USDC, RECIPIENTS, startTestWorld } from 'shadowright/testing';

const world = await startTestWorld({ start: Date.UTC(2027, 11, 20) });
const { url, chain, clock } = world;

/** What the owner would do in the board. */
async function asOwner(method, path, json) {
  const headers = { authorization: `Bearer ${world.token}`, 'content-type': 'application/json' };
  return (await fetch(`${url}/v1/wallets${path}`, { method, headers, body: JSON.stringify(json) })).json();
}

// The owner paid the rent by hand on the 1st of each month of 2027.
const { address } = chain.wallet('owner');
const rent = { do: 'send', to: RECIPIENTS.landlord, coin: COINS.USDC, amount: 600n * ONE_USDC };
chain.script(
  address,
  Array.from({ length: 12 }, (_, month) => ({ ...rent, at: Date.UTC(2027, month, 1, 9) })),
);
await asOwner('POST', '', { address });
while ((await asOwner('GET', `/${address}/board`)).memories !== 12) await clock.sleep(50);

// They give the agent a token and gas, hand the chore over, and sign its allowance.
const keypair = new Ed25519Keypair();
const spender = keypair.toSuiAddress();
chain.fund(spender, ONE_SUI);
const { token } = await asOwner('POST', `/${address}/agents`, { name: 'Example' });
const [chore] = (await asOwner('GET', `/${address}/chores`)).chores;
const { allowance } = await asOwner('PUT', `/${address}/chores/${chore.id}/hand-over`, { spender });
chain.execute(allowance.transaction);
console.log(`${chore.text}.\n${allowance.enforcement}`);

// The agent.
const shadowright = new Shadowright({ url, token });
for (let { nextDueAt } = await shadowright.doChores(keypair); nextDueAt; ) {
  clock.advance(nextDueAt - clock.now());
  const report = await shadowright.doChores(keypair);
  for (const { item } of report.done)
    console.log(`${new Date(item.dueAt).toISOString().slice(0, 10)}: ${item.action.text}`);
  nextDueAt = report.nextDueAt;
}
await world.stop();
