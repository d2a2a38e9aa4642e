import { plainText } from '@shadowright/core';
import { readYamlFile } from '@shadowright/shared';
import type { Agenda, AgendaItem, ChoreAnswer, ChoreList } from '@shadowright/shared/api';
import { Instance, type InstanceOptions, NoInstanceError, walletPath } from '../instance.ts';
import { renderChore, renderChores, renderTime } from '../render/chores.ts';
import { paint, print, printJson } from '../terminal.ts';

interface HandOverOptions extends InstanceOptions {
  terms?: string;
  until?: number;
  timeZone?: string;
  hits?: number;
  spender?: string;
}

/** Asks the running instance about a wallet. Without one, and for a file, it reads the history itself. */
export async function chores(
  subject: string,
  options: InstanceOptions & { timeZone?: string },
): Promise<void> {
  const { namesWallet, shadow } = await import('../shadow/shadow.ts');
  const list = namesWallet(subject) ? await choresOnInstance(subject, options) : undefined;
  if (list) return options.json ? printJson(list) : print(...renderChores(list.chores));

  // Chores are the same whichever predictor is chosen, so the cheapest will do.
  const reports = await shadow(subject, { ...options, predictor: 'heuristic-v1' });
  for (const [index, { board, chores }] of reports.entries()) {
    if (options.json) printJson({ address: board.address, chores });
    else print(...(index > 0 ? [''] : []), paint('bold', plainText(board.address)), ...renderChores(chores));
  }
}

async function choresOnInstance(
  wallet: string,
  options: InstanceOptions & { timeZone?: string },
): Promise<ChoreList | undefined> {
  try {
    return await new Instance(options).call(
      'GET',
      `${walletPath(wallet)}/chores${queryOf({ timeZone: options.timeZone })}`,
    );
  } catch (error) {
    if (error instanceof NoInstanceError && !options.url) return undefined;
    throw error;
  }
}

function queryOf(fields: Record<string, string | undefined>): string {
  return `?${new URLSearchParams(Object.entries(fields).filter((field): field is [string, string] => !!field[1]))}`;
}

export async function handOver(wallet: string, chore: string, options: HandOverOptions): Promise<void> {
  const given = {
    endsAt: options.until,
    timeZone: options.timeZone,
    hitsNeeded: options.hits,
    spender: options.spender,
  };
  const body = {
    ...(options.terms === undefined ? {} : (readYamlFile(options.terms) as object)),
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
  };
  printChore(await new Instance(options).call('PUT', handOverPath(wallet, chore), body), options);
}

export async function takeBack(wallet: string, chore: string, options: InstanceOptions): Promise<void> {
  printChore(await new Instance(options).call('DELETE', handOverPath(wallet, chore)), options);
}

function handOverPath(wallet: string, chore: string): string {
  return `${walletPath(wallet)}/chores/${encodeURIComponent(chore)}/hand-over`;
}

function printChore(chore: ChoreAnswer, { json }: InstanceOptions): void {
  const { allowance, revoke } = chore;
  if (json) printJson(chore);
  else
    print(
      ...renderChore(chore),
      ...(allowance
        ? ['', "It counts once the owner's wallet has signed and sent this allowance:", allowance.transaction]
        : []),
      ...(revoke
        ? [
            '',
            "The allowance can be spent until the owner's wallet has signed and sent this:",
            revoke.transaction,
          ]
        : []),
    );
}

export async function agenda(
  wallet: string,
  options: InstanceOptions & { chore?: string; amount?: string },
): Promise<void> {
  const query = queryOf({ chore: options.chore, amount: options.amount });
  const answer = await new Instance(options).call<Agenda>('GET', `${walletPath(wallet)}/agenda${query}`);
  if (options.json) return printJson(answer);
  if (answer.items.length === 0)
    return print('Nothing to do: no chore is handed over. See "shadowright chores".');
  print(...answer.items.flatMap(renderItem).map(plainText));
}

function renderItem({ chore, action, step, steps, amount, dueAt, supervised, reason }: AgendaItem): string[] {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const range = amount.kind === 'range' ? `, ${amount.least?.text} to ${amount.most?.text}` : '';
  return [
    `${chore}  ${action.text}${range}${steps > 1 ? ` (step ${step + 1} of ${steps})` : ''}`,
    `    Due ${renderTime(dueAt, timeZone)}${supervised ? ', supervised' : ''}. ${reason?.message ?? 'Its bytes are ready: add --json.'}`,
  ];
}
