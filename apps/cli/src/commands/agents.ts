import { plainText } from '@shadowright/core';
import type { AgentList, NewAgent } from '@shadowright/shared/api';
import { Instance, type InstanceOptions, walletPath } from '../instance.ts';
import { print, printJson, table } from '../terminal.ts';

/** Prints the token alone, so that a shell can capture it. */
export async function token(wallet: string, name: string, options: InstanceOptions): Promise<void> {
  const agent = await new Instance(options).call<NewAgent>('POST', `${walletPath(wallet)}/agents`, { name });
  if (options.json) printJson(agent);
  else print(agent.token);
}

export async function agents(wallet: string, options: InstanceOptions & { revoke?: string }): Promise<void> {
  const instance = new Instance(options);
  const path = `${walletPath(wallet)}/agents`;
  if (options.revoke !== undefined)
    await instance.call('DELETE', `${path}/${encodeURIComponent(options.revoke)}`);
  const list = await instance.call<AgentList>('GET', path);
  if (options.json) return printJson(list);
  if (list.agents.length === 0) return print('No agent has a token. Make one with "shadowright token".');
  const rows = list.agents.map(({ id, name, createdAt }) => [
    id,
    new Date(createdAt).toISOString().slice(0, 10),
    plainText(name),
  ]);
  print(...table([['ID', 'ADDED', 'NAME'], ...rows]));
}
