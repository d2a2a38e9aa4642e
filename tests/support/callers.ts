export const bearer = (token) => ({ authorization: `Bearer ${token}` });

/** A new agent of the wallet, with the headers that it sends. `call` is `apiOf`'s. */
export async function addAgent(call, wallet, name = 'Agent') {
  const { body } = await call('POST', `/v1/wallets/${wallet}/agents`, { body: { name } });
  return { ...body, headers: bearer(body.token) };
}

/** Asks for a challenge, and gives the body of a sign-in that answers it. */
export async function answerChallenge(call, signer, address = signer.toSuiAddress()) {
  const { message } = (await call('POST', '/v1/sign-in/challenge', { headers: {}, body: { address } })).body;
  const { signature } = await signer.signPersonalMessage(new TextEncoder().encode(message));
  return { address, message, signature };
}

/** The signer's wallet, signed in, with the headers that its owner sends. */
export async function signIn(call, signer, name) {
  const answer = { ...(await answerChallenge(call, signer)), name };
  const { status, body } = await call('POST', '/v1/sign-in', { headers: {}, body: answer });
  if (status !== 200) throw new Error(`Sign-in failed with ${status}: ${body.message}`);
  return { ...body, headers: bearer(body.token) };
}
