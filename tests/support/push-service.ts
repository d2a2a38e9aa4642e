import { createDecipheriv, createECDH, hkdfSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A push service on loopback, with one browser behind it that decrypts what arrives as RFC 8291 says. */
export async function startPushService() {
  const browser = createECDH('prime256v1');
  const [publicKey, auth] = [browser.generateKeys(), randomBytes(16)];
  const messages = [];
  const authorizations = [];
  const statuses = [];

  const decrypt = (body) => {
    const [salt, sendersKey, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), publicKey, sendersKey]);
    const secret = Buffer.from(hkdfSync('sha256', browser.computeSecret(sendersKey), auth, info, 32));
    const derive = (name, bytes) =>
      Buffer.from(hkdfSync('sha256', secret, salt, `Content-Encoding: ${name}\0`, bytes));
    const decipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12)).setAuthTag(
      record.subarray(-16),
    );
    const padded = Buffer.concat([decipher.update(record.subarray(0, -16)), decipher.final()]);
    return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)));
  };
  const server = createServer(async (request, response) => {
    const message = decrypt(await buffer(request));
    response.statusCode = statuses.shift() ?? 201;
    if (response.statusCode === 201) messages.push(message);
    authorizations.push(request.headers.authorization);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const keys = { p256dh: publicKey.toString('base64url'), auth: auth.toString('base64url') };
  return {
    origin,
    subscription: { endpoint: `${origin}/send/abc`, expirationTime: null, keys },
    messages,
    authorizations,
    kinds: () => messages.map(({ kind }) => kind).sort(),
    /** Answers the next messages with these statuses. */
    answer: (...next) => statuses.push(...next),
  };
}
