import { expect, it } from 'vitest';
import { startPermits } from '../../../../tests/support/permits.ts';

it('gives every operation an id of its own, and describes the event stream', async () => {
  const { paths } = (await (await startPermits()).call('GET', '/openapi.json')).body;
  const ids = Object.values(paths).flatMap((methods) =>
    Object.values(methods).map(({ operationId }) => operationId),
  );
  expect(ids.filter((id, index) => !/^[a-z][A-Za-z]+$/.test(id) || ids.indexOf(id) !== index)).toEqual([]);
  expect(ids).toEqual(
    expect.arrayContaining(['getWalletBoard', 'getWalletAgents', 'deleteWalletAgent', 'getJwks']),
  );
  const { schema } = paths['/v1/events'].get.responses[200].content['text/event-stream'];
  expect(JSON.stringify(schema)).toContain('shadowright.permit.licensed');
  expect(paths['/v1/sign-in'].post.security).toEqual([]);
});
