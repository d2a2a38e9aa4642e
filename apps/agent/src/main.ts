import { messageOf, plainText } from '@shadowright/core';
import { Command, Option } from 'commander';
import { pair } from './pair.ts';
import { run } from './run.ts';
import { DEFAULT_FOLDER } from './settings.ts';
import { status } from './status.ts';

const program = new Command('shadowright-agent')
  .description(
    'Does the chores that an owner has handed over, with a key of its own. It signs only what Shadowright grants.',
  )
  .version('0.1.0');

function command(usage: string, summary: string): Command {
  return program
    .command(usage)
    .description(summary)
    .addOption(
      new Option('--data <dir>', 'where it keeps its key and its pairing')
        .env('AGENT_DIR')
        .default(DEFAULT_FOLDER),
    )
    .addOption(new Option('--url <url>', 'the Shadowright instance').env('SHADOWRIGHT_URL'))
    .addOption(
      new Option('--node <url>', "Sui GraphQL, to submit to; by default the network's public one").env(
        'AGENT_GRAPHQL_URL',
      ),
    )
    .addOption(
      new Option('--key-file <file>', 'sign with this suiprivkey, in place of its own key').env(
        'AGENT_KEY_FILE',
      ),
    )
    .option('--json', 'print results as JSON');
}

command(
  'pair [token]',
  'pair with a wallet, by an agent token from its board; asks for it if left out',
).action(pair);
command('status', 'show its address, its gas and its agenda').action(status);
command('run', 'do each chore when it is due, until stopped')
  .option('--once', 'do what is due now, and exit')
  .action(run);

try {
  await program.parseAsync();
} catch (error) {
  process.stderr.write(`shadowright-agent: ${plainText(messageOf(error))}\n`, () => process.exit(1));
}
