import { type PermitEvent, Shadowright } from '@shadowright/client';
import { parseWallet, shortId } from '@shadowright/core';
import { Instance, type InstanceOptions } from '../instance.ts';
import { paint, print, printJson } from '../terminal.ts';

export async function events(
  spelling: string | undefined,
  options: InstanceOptions & { after?: number; follow: boolean },
): Promise<void> {
  const instance = new Instance(options);
  const wallet = spelling === undefined ? undefined : parseWallet(spelling);
  const client = new Shadowright({ url: instance.url, token: instance.token });
  // A subscription outlasts an outage, so ask once first: nobody should wait on a mistyped address.
  await instance.fetch('/healthz');
  if (options.follow) process.stderr.write('Waiting for permit events. "--after 0" starts from the first.\n');
  for await (const { event, cursor } of client.subscribe({
    wallet,
    after: options.after,
    follow: options.follow,
  })) {
    if (options.json) printJson({ ...event, cursor });
    else
      print(
        `${paint('dim', `${cursor}`.padStart(5))}  ${event.time.slice(0, 19)}Z  ${shortId(event.subject)}  ${tell(event)}`,
      );
  }
}

function tell({ type, data }: PermitEvent): string {
  const name = type.replace('shadowright.permit.', '');
  const colour = name === 'licensed' ? 'green' : name === 'revoked' ? 'red' : 'bold';
  const details = [data.category, data.verdict, data.codes?.join(', '), data.cause && `(${data.cause})`];
  return [paint(colour, name), ...details, paint('dim', `after memory ${data.seq}`)]
    .filter(Boolean)
    .join(' ');
}
