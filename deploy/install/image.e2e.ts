import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SERVICE_NAMES } from '@shadowright/shared';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { resolveCompose } from '../src/testing/compose.ts';
import { buildImage } from '../src/testing/dockerfile.ts';
import { Operator } from '../src/testing/operator.ts';
import { cannotRunStack, Stack } from '../src/testing/stack.ts';

describe.skipIf(cannotRunStack())('what the Dockerfile builds', () => {
  let scratch = '';
  let app = '';
  beforeAll(() => {
    scratch = mkdtempSync(join(tmpdir(), 'shadowright-image-'));
    app = buildImage(scratch);
    // Nothing that runs may reach back into the build.
    rmSync(join(scratch, '0'), { recursive: true });
  });
  afterAll(() => rmSync(scratch, { recursive: true, force: true }));

  it('holds the bundle alone', () => {
    expect(readdirSync(app)).toEqual(['LICENSE', 'bin', 'dist', 'package.json']);
  });

  // `npm test` runs the same services on one node.
  it("runs as compose's separate services, on three NATS nodes", async () => {
    const stack = new Stack(resolveCompose('SCOUT_WATCH=1', 'deploy/compose/three-nodes.yaml'), { app });
    onTestFinished(() => stack.down());
    await stack.up(...SERVICE_NAMES);
    const operator = await Operator.signIn(stack, 'permits');

    expect(await (await fetch(operator.url)).text()).toContain('<title>Shadowright');
    const wallet = await operator.archivedWallet();
    await operator.useEverything(wallet);
    expect(stack.refusals()).toEqual([]);
    for (const name of SERVICE_NAMES) expect([name, await stack.get(name).stop()]).toEqual([name, 0]);
  });
});
