import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SERVICE_NAMES } from '@shadowright/shared';
import { scratchFolder } from '@shadowright/shared/testing';
import { beforeAll, describe, expect, it } from 'vitest';
import { inRoot } from './root.ts';
import { resolveCompose } from './testing/compose.ts';
import { contextFiles, imageWords } from './testing/dockerfile.ts';
import { lacks, runProgram } from './testing/programs.ts';

const WALRUS =
  'MEMWAL_PRIVATE_KEY=walrus-secret\nMEMWAL_ACCOUNT_ID=0x1\nMEMWAL_SERVER_URL=https://relayer.example\n';
const EVERYTHING = `TATUM_API_KEY=tatum-secret\nWEBHOOK_SECRET=webhook-secret\n${WALRUS}`;

const mentioning = (services, text) =>
  Object.keys(services).filter((name) => JSON.stringify(services[name]).includes(text));
const networksOf = (services) => [
  ...new Set([...SERVICE_NAMES, 'streams'].map((name) => services[name].environment.SUI_NETWORK)),
];

describe.skipIf(lacks('compose'))('the compose file', () => {
  let sandbox;
  let real;
  beforeAll(() => {
    sandbox = resolveCompose();
    real = resolveCompose(EVERYTHING);
  });

  it('runs on the sandbox without .env, and with the example as it is', () => {
    expect(networksOf(sandbox)).toEqual(['sandbox']);
    expect(sandbox.sandbox.scale).toBe(1);
    expect(resolveCompose(readFileSync(inRoot('.env.example'), 'utf8'))).toEqual(sandbox);
  });

  it.each([
    ['TATUM_API_KEY=key', 'mainnet'],
    ['\uFEFFTATUM_API_KEY = "key"\r\n', 'mainnet'],
    ['WATCH=example.sui', 'mainnet'],
    ['SUI_GRAPHQL_URL=https://sui.example/graphql', 'mainnet'],
    ['SUI_NETWORK=testnet', 'testnet'],
    ['SUI_NETWORK=testnet\nTATUM_API_KEY=key\nWATCH=0x1', 'testnet'],
  ])('leaves the sandbox altogether with %j', (dotEnv, network) => {
    const services = resolveCompose(dotEnv);
    expect(networksOf(services)).toEqual([network]);
    expect(services.sandbox.scale).toBe(0);
    expect(mentioning(services, 'sandbox')).toEqual(['sandbox']);
  });

  it('scouts unasked on the sandbox only, where credits are free', () => {
    expect(sandbox.scout.environment.SCOUT_EVERY_DAYS).toBe('1');
    expect(real.scout.environment.SCOUT_EVERY_DAYS).toBeNull();
  });

  it("keeps a working folder's owner, root, off the volume that is mounted there", () => {
    const mounts = Object.values(sandbox).flatMap(({ volumes = [], working_dir }) =>
      volumes.filter(({ target }) => target === working_dir),
    );
    expect(mounts.map(({ volume }) => volume.nocopy)).toEqual([true, true, true, true]);
  });

  it('never sends synthetic memories to a real relayer', () => {
    expect(resolveCompose(WALRUS)).toEqual(sandbox);
  });

  it('gives a secret only to those who need it', () => {
    expect(mentioning(real, 'tatum-secret')).toEqual(['observer']);
    expect(mentioning(real, 'walrus-secret')).toEqual(['judge', 'permits', 'predictor']);
    expect(mentioning(real, 'webhook-secret')).toEqual(['permits']);
    expect(mentioning(real, '"keys"')).toEqual(['secrets']);
    for (const name of [...SERVICE_NAMES, 'streams', 'subscriber', 'nats', 'grafana', 'prometheus']) {
      expect(mentioning(real, `"keys-${name}"`)).toEqual([name, 'secrets'].sort());
    }
  });

  it.each([
    ['apps/observer', 'observer'],
    ['apps/permits', 'permits'],
    ['apps/scout', 'scout'],
    ['{apps/judge,packages/memory}', 'judge'],
    ['{apps/predictor,packages/predictors,packages/memory}', 'predictor'],
  ])('passes every setting of %s on', (workspace, name) => {
    const sources = globSync(inRoot(workspace, 'src/**/settings.ts')).map((file) =>
      readFileSync(file, 'utf8'),
    );
    const settings = sources.join('').match(/(?<=^ +)[A-Z][A-Z_]+(?=:)/gm);
    expect(Object.keys(real[name].environment)).toEqual(expect.arrayContaining(settings));
  });

  it('publishes ports on loopback only, and none from a service that can be scaled', () => {
    const published = Object.entries(real).flatMap(([name, { ports = [] }]) =>
      ports.map((port) => `${name} ${port.host_ip}:${port.published}`),
    );
    expect(published).toEqual([
      'grafana 127.0.0.1:3000',
      'nats 127.0.0.1:4222',
      'prometheus 127.0.0.1:9090',
      'proxy 127.0.0.1:8787',
    ]);
  });

  it('pins every image, and waits for health or completion', () => {
    for (const { image, depends_on = {} } of Object.values(sandbox)) {
      expect(image).toMatch(/:v?\d+\.\d+\.\d+/);
      for (const [name, { condition }] of Object.entries(depends_on)) {
        expect(condition).toBe(
          sandbox[name].healthcheck ? 'service_healthy' : 'service_completed_successfully',
        );
      }
    }
  });

  it("writes only to volumes whose folders belong to the image's user", () => {
    expect(imageWords('USER')).toEqual(['node']);
    const owned = imageWords('RUN').flatMap((word) => [word, `/secrets/${word}`]);
    const ours = Object.values(sandbox).filter(({ image }) => image.startsWith('shadowright:'));
    const written = ours.flatMap(({ volumes }) =>
      volumes.filter((volume) => !volume.read_only).map(({ target }) => target),
    );
    expect(written).toContain('/secrets/judge');
    expect(owned).toEqual(expect.arrayContaining(written));
  });
});

it('keeps keys and .env files out of the image', () => {
  const root = scratchFolder();
  for (const file of [
    '.env',
    'apps/cli/.env',
    '.shadowright/keys/a',
    'apps/cli/.shadowright/keys/a',
    'policy.yaml',
    'apps/cli/src/main.ts',
  ]) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), '');
  }
  expect(contextFiles(root)).toEqual(['apps/cli/src/main.ts']);
});

it.skipIf(lacks('actionlint'))('has a workflow that actionlint accepts', () => {
  expect(runProgram('actionlint', globSync(inRoot('.github/workflows/*.yaml')))).toBe('');
});
