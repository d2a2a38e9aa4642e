import { addressOf } from '@shadowright/core/testing';
import { syntheticKeypair } from '@shadowright/sandbox';
import { expect, it } from 'vitest';
import { addAgent, signIn } from '../../../../tests/support/callers.ts';
import { CHORE, startWorld } from '../../../../tests/support/world.ts';

/** A route that needs no token is a decision, so each is named here. */
const OPEN = ['GET /.well-known/jwks.json', 'POST /v1/sign-in', 'POST /v1/sign-in/challenge'];
const UNWATCHED = addressOf('never watched');
const PRIVATE = 'Known to its owner only';

/** A wallet with a history, a name, a sign-in, an agent and a policy; a second owner; and every documented route. */
async function start() {
  const world = await startWorld();
  const { call } = world;
  const [target, neighbour] = await Promise.all([
    world.owner('target', () => CHORE, { rounds: 3 }),
    world.owner('neighbour', () => []),
  ]);
  await target.route('PUT', `names/${addressOf('payee')}`, { name: PRIVATE });
  await target.route('PUT', 'policy', { defaults: { lapseDays: 9 } });
  const owner = await signIn(call, syntheticKeypair('target'), PRIVATE);
  const agent = await addAgent(call, target.address);
  await addAgent(call, target.address, PRIVATE);

  const { paths } = (await call('GET', '/openapi.json')).body;
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), operation })),
  );

  /** Calls a route about a wallet, which it names in every place that a route might look. */
  const send = async ({ method, path }, headers, wallet, inQueryAndBody = true) => {
    const url = path.replace('{address}', wallet).replace(/\{\w+\}/g, agent.id);
    const named = inQueryAndBody ? { wallet, address: wallet } : {};
    const query = new URLSearchParams({ follow: 'false', ...named });
    const body = ['POST', 'PUT'].includes(method) && {
      body: JSON.stringify({ ...named, name: 'x', transaction: '' }),
    };
    const json = body && { 'content-type': 'application/json' };
    const response = await fetch(`${world.url}${url}?${query}`, {
      method,
      headers: { ...json, ...headers },
      ...body,
    });
    return { status: response.status, text: await response.text() };
  };
  const controls = async () => ({
    ledger: (await target.ledger()).filter((entry) => !/^(check|dry-run|chore-)/.test(entry)),
    watching: (await target.board()).watching,
    lists: await Promise.all(
      ['agents', 'sign-ins', 'names', 'policy', 'push'].map((list) => target.route('GET', list)),
    ),
  });
  return { call, target, neighbour, owner, agent, routes, send, controls };
}

const nameOf = ({ method, path }) => `${method} ${path}`;

it("gives no token, another owner's and any agent's nothing that is the owner's, on every route", async () => {
  const { call, target, neighbour, owner, agent, routes, send, controls } = await start();
  const before = await controls();
  const neighboursAgent = await addAgent(call, neighbour.address);
  let neighbourOwner = await signIn(call, syntheticKeypair('neighbour'));
  expect(
    routes
      .filter(({ operation }) => operation['x-access'] === 'open')
      .map(nameOf)
      .sort(),
  ).toEqual(OPEN);

  for (const route of routes.filter((route) => !OPEN.includes(nameOf(route)))) {
    const name = nameOf(route);
    const isAboutOneWallet = route.path.includes('{address}');
    const access = route.operation['x-access'];
    expect((await send(route, {}, target.address)).status, name).toBe(401);

    for (const { headers } of [neighboursAgent, neighbourOwner]) {
      const [watched, unwatched] = [
        await send(route, headers, target.address),
        await send(route, headers, UNWATCHED),
      ];
      const unnamed = await send(route, headers, target.address, false);
      for (const { text } of [watched, unnamed])
        expect(text, name).not.toMatch(new RegExp(`${target.address.slice(2, 12)}|${PRIVATE}`));
      if (isAboutOneWallet || access === 'operator')
        expect([watched.status, unnamed.status], name).toEqual([403, 403]);
      // A refusal must not even show that the wallet is watched.
      if (watched.status === 403) expect(unwatched, name).toEqual(watched);
    }

    const own = await send(route, agent.headers, target.address);
    expect(own.status === 403, name).toBe(access !== 'agent');
    expect(own.text, name).not.toContain(PRIVATE);

    if ((await call('GET', '/v1/me', neighbourOwner)).status === 401)
      neighbourOwner = await signIn(call, syntheticKeypair('neighbour'));
  }
  expect(await controls()).toEqual(before);

  // The same requests do get through with the right token, and never show the owner another wallet.
  for (const route of routes.filter(
    ({ method, operation }) => method === 'GET' && operation['x-access'] !== 'operator',
  )) {
    const { status, text } = await send(route, owner.headers, target.address);
    expect([401, 403, 500], nameOf(route)).not.toContain(status);
    expect(text, nameOf(route)).not.toContain(neighbour.address.slice(2, 12));
  }
});
