import { plainText } from '@shadowright/core';
import type { RequestList, RequestView } from '@shadowright/shared/api';
import { Instance, type InstanceOptions, walletPath } from '../instance.ts';
import { print, printJson } from '../terminal.ts';

export async function requests(
  wallet: string,
  options: InstanceOptions & { approve?: string; decline?: string },
): Promise<void> {
  const instance = new Instance(options);
  const path = `${walletPath(wallet)}/requests`;
  for (const answer of ['approve', 'decline'] as const) {
    const id = options[answer];
    if (id !== undefined) await instance.call('POST', `${path}/${encodeURIComponent(id)}/${answer}`);
  }
  const list = await instance.call<RequestList>('GET', path);
  if (options.json) return printJson(list);
  if (list.requests.length === 0) return print('No agent has asked for anything.');
  print(...list.requests.flatMap(describeRequest).map(plainText));
}

function describeRequest({
  id,
  kind,
  state,
  action,
  spent,
  paid,
  reasons,
  expiresAt,
}: RequestView): string[] {
  const heading = `${id}  ${state}  ${kind === 'was-this-you' ? 'Was this you? ' : ''}${action.text}`;
  if (state !== 'pending') return [heading];
  const details = [
    ...spent.map(({ text }) => `Spends ${text}.`),
    ...paid.map(({ text, to }) => `Pays ${text} to ${to}.`),
    ...reasons.map(({ message }) => message),
    `Answer by ${new Date(expiresAt).toISOString().slice(0, 16).replace('T', ' ')} UTC, with --approve ${id} or --decline ${id}.`,
  ];
  return [heading, ...details.map((line) => `    ${line}`)];
}
