import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { syntheticKeypair } from '@shadowright/sandbox';
import { readYamlFile, SERVICE_NAMES } from '@shadowright/shared';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { signIn } from '../../tests/support/callers.ts';
import { apiOf } from '../../tests/support/permits.ts';
import { DASHBOARDS } from './dashboards/index.ts';
import { inRoot } from './root.ts';
import { resolveCompose } from './testing/compose.ts';
import { Operator } from './testing/operator.ts';
import { lacks, runProgram } from './testing/programs.ts';
import { cannotRunStack, Stack } from './testing/stack.ts';

const SCALE = { observer: 2, judge: 2, permits: 2 };
const noNginx = lacks('nginx');

const PANELS = Object.values(DASHBOARDS).flatMap(({ panels }) => panels.filter(({ targets }) => targets));
const queryOf = (title) => PANELS.find((panel) => panel.title === title).targets[0].expr;

describe.skipIf(cannotRunStack('prometheus', 'promtool'))(
  "compose's services, as processes",
  { timeout: 180_000 },
  () => {
    let stack;
    let operator;
    let wallet;
    const posted = [];
    const webhook = createServer(async (request, response) => {
      posted.push(JSON.parse(await text(request)).type);
      response.end();
    });
    beforeAll(async () => {
      await once(webhook.listen(0, '127.0.0.1'), 'listening');
      const dotEnv = `SCOUT_WATCH=1\nWEBHOOK_URLS=http://localhost:${webhook.address().port}\nWEBHOOK_SECRET=whsec_${'A'.repeat(32)}`;
      stack = new Stack(resolveCompose(dotEnv), { scale: SCALE });
      const front = noNginx ? 'permits' : 'proxy';
      await stack.up('prometheus', ...SERVICE_NAMES, front);
      operator = await Operator.signIn(stack, front);
      wallet = await operator.archivedWallet();
    }, 300_000);
    afterAll(() => stack.down().then(() => webhook.close()));

    /** The finite values of an expression, now. */
    async function values(expression) {
      const query = new URLSearchParams({ query: expression.replaceAll('$__rate_interval', '5m') });
      const answer = await (
        await fetch(`http://${stack.get('prometheus').address}:9090/api/v1/query?${query}`)
      ).json();
      if (answer.error) throw new Error(`${expression}: ${answer.error}`);
      return answer.data.result.map(({ value }) => Number(value[1])).filter(Number.isFinite);
    }

    it('asks for a token, and prints a link to the published port', async () => {
      expect((await fetch(`${operator.url}/v1/wallets`)).status).toBe(401);
      expect(await stack.get('permits').exec('shadowright', 'link')).toMatch(
        /^http:\/\/127[\d.]+:8787\/#token=[0-9a-f]{64}\n$/,
      );
    });

    it('signs an owner in through the proxy, with a challenge for the published address', async () => {
      const { demo, host } = await (await fetch(`${operator.url}/instance.json`)).json();
      const link = await stack.get('permits').exec('shadowright', 'link');
      expect(host).toBe(new URL(link).host);
      const { address, keyName } = demo.wallets.find(({ address }) => address === wallet);
      const call = apiOf({ url: operator.url, keys: { secret: () => '' } });
      const { headers } = await signIn(call, syntheticKeypair(keyName));
      expect((await call('GET', '/v1/wallets', { headers })).body.wallets).toMatchObject([{ address }]);
      expect((await call('GET', `/v1/wallets/${address}/sign-ins`, { headers })).body.signIns).toHaveLength(
        1,
      );
      if (noNginx) return;
      const json = { query: '{ chainIdentifier }' };
      const answer = await call('POST', `/${demo.gatewayUrl}`, { headers: {}, body: json });
      expect(answer.body.data.chainIdentifier).toBeTruthy();
    });

    it('does all of its work within its permissions', async () => {
      await operator.useEverything(wallet);
      await expect.poll(() => posted).toContain('shadowright.permit.renewed');
      expect(stack.refusals()).toEqual([]);
    });

    it('is backed up while it runs, by the user that manages the streams', async () => {
      const streams = stack.get('streams');
      cpSync(stack.get('secrets').path('/secrets/all/'), streams.path('/data/keys'), { recursive: true });
      const keys = { KEYS_DIR: streams.path('/data/keys') };
      await streams.execWith(keys, 'shadowright', 'backup', '/data/backup');
      expect(readdirSync(streams.path('/data/backup'))).toContain('ledger.snapshot');
      expect(stack.refusals()).toEqual([]);
    });

    it('writes nothing where a container could not', () => {
      const { services } = readYamlFile(inRoot('deploy/nats/access.yaml'));
      for (const name of SERVICE_NAMES) {
        const keys = ['nats-password', ...(services[name].keys ?? [])];
        expect(readdirSync(stack.get(name).path('/run/keys/'))).toEqual(keys.sort());
        expect(existsSync(stack.get(name).path('/data')), name).toBe(['observer', 'permits'].includes(name));
      }
    });

    it('prints each permit event to the subscriber once', async () => {
      const subscriber = stack.get('subscriber');
      subscriber.start();
      await expect.poll(() => subscriber.output).toContain('Subscribed');
      for (const control of ['pause', 'resume']) await operator.call('POST', `/wallets/${wallet}/${control}`);
      await expect
        .poll(() => subscriber.output.match(/permit\.(paused|resumed)/g))
        .toEqual(['permit.paused', 'permit.resumed']);
    });

    it('gives every panel data', async () => {
      const queries = PANELS.flatMap(({ targets }) => targets.map(({ expr }) => expr));
      const empty = async () =>
        (
          await Promise.all(queries.map(async (query) => ((await values(query)).length > 0 ? [] : query)))
        ).flat();
      await expect.poll(empty, { timeout: 60_000, interval: 1000 }).toEqual([]);
    });

    it('reports every metric that an alert reads', async () => {
      const metrics = readFileSync(inRoot('deploy/prometheus/alerts.yaml'), 'utf8').match(
        /shadowright_\w+(\{.*?\})?/g,
      );
      for (const metric of new Set(metrics)) expect(await values(`count(${metric})`), metric).toHaveLength(1);
    });

    it('has metrics that promtool accepts, and that name no wallet', async () => {
      for (const { address } of SERVICE_NAMES.flatMap((name) => stack.replicas(name))) {
        const input = await (
          await fetch(`http://${address}:8787/metrics`, { headers: operator.headers })
        ).text();
        runProgram('promtool', ['check', 'metrics'], { input });
        expect(input).not.toMatch(/[0-9a-f]{32}|wallet=/);
      }
    });

    it('shows the same totals as the API, with replicas and after a restart', async () => {
      const wallets = await operator.wallets();
      await expect.poll(() => values(queryOf('Wallets watched'))).toEqual([wallets.length]);
      await expect
        .poll(() => values(queryOf('Replicas')).then((counts) => counts.sort()))
        .toEqual([1, 1, 2, 2, 2]);
      const judged = async () =>
        (await operator.wallets()).reduce((sum, { memories, agentActs }) => sum + memories - agentActs, 0);
      const difference = async () => (await values(queryOf('Decisions judged')))[0] - (await judged());
      await expect.poll(difference, { interval: 250 }).toBe(0);

      const [creditsLeft] = await values(queryOf('Credits left'));
      const restarted = ['permits', 'observer'].flatMap((name) => stack.replicas(name));
      await Promise.all(restarted.map((container) => container.stop('SIGKILL')));
      await expect
        .poll(() => values(`${queryOf('Decisions judged')} or ${queryOf('Credits left')}`))
        .toEqual([]);
      for (const container of restarted) container.start();
      await stack.up('permits', 'observer');
      await expect.poll(difference, { interval: 250 }).toBe(0);
      await expect
        .poll(async () => (await values(queryOf('Credits left')))[0])
        .toBeLessThanOrEqual(creditsLeft);
    });

    it('imports a licence and forgets its wallet, within its permissions', async () => {
      const licence = JSON.parse(gunzipSync(readFileSync(inRoot('tests/formats/1/licence.json.gz'))));
      const answer = await operator.call('POST', '/imports', { licence, trust: licence.publicKey });
      expect(answer).toMatchObject({ memories: 13 });
      await operator.call('DELETE', `/wallets/${answer.address}?forget=true`);
      await expect(operator.call('GET', `/wallets/${answer.address}/board`)).rejects.toThrow(/404/);
      expect(stack.refusals()).toEqual([]);
    });
  },
);
