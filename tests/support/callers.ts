export const bearer = (token) => ({ authorization: `Bearer ${token}` });

/** A new agent of the wallet, with the headers that it sends. `call` is `apiOf`'s. */
export async function addAgent(call, wallet, name = 'Agent') {
  const { body } = await call('POST', `/v1/wallets/${wallet}/agents`, { body: { name } });
  return { ...body, headers: bearer(body.token) };
}
