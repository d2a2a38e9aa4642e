// An agent for any wallet's chores. Shadowright says what is due and builds it, so there is no Move call here.
//
//   SHADOWRIGHT_TOKEN=… SUI_PRIVATE_KEY=suiprivkey… node agent.js
//
// The key is the spender that the owner chose at the hand-over. Run it from a timer, as often as you like.
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { Shadowright } from 'shadowright/client';

const { SHADOWRIGHT_URL, SHADOWRIGHT_TOKEN, SUI_PRIVATE_KEY } = process.env;
if (!SUI_PRIVATE_KEY) throw new Error('Set SUI_PRIVATE_KEY to the key that this agent signs with.');

const shadowright = new Shadowright({ url: SHADOWRIGHT_URL, token: SHADOWRIGHT_TOKEN });
const { done, left, nextDueAt } = await shadowright.doChores(Ed25519Keypair.fromSecretKey(SUI_PRIVATE_KEY));

for (const { item, digest } of done) console.log(`Done: ${item.action.text}, in ${digest}`);
for (const { item, reasons } of left) console.log(`Left: ${item.action.text}. ${reasons[0]?.message}`);
if (nextDueAt) console.log(`Next due: ${new Date(nextDueAt).toISOString()}`);
