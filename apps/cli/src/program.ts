import { Argument, Command, InvalidArgumentError, Option } from 'commander';

// Each command loads its code when it runs, so that `--help` starts as fast as Node does.
export const program = new Command('shadowright')
  .description("A learner's permit for Sui wallet agents. It never holds a key, signs or submits.")
  .version('0.1.0');

const WALLET = 'an address or a SuiNS name';
const CHORE = 'its id, as "chores" prints it';
const TIME_ZONE = "the owner's time zone, for schedules";
const PREDICTOR = 'which predictor to use';

function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

function timeZone(text: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: text }).resolvedOptions().timeZone;
  } catch {
    throw new InvalidArgumentError('Expected a time zone, such as Europe/Lisbon.');
  }
}

function date(text: string): number {
  const time = Date.parse(text);
  // Date.parse takes 31 February for a day in March.
  if (!Number.isNaN(time) && new Date(time).toISOString().startsWith(`${text}T`)) return time;
  throw new InvalidArgumentError('Expected a date, such as 2027-12-31.');
}

function command(usage: string, summary: string): Command {
  return program.command(usage).description(summary).option('--json', 'print results as JSON');
}

function onInstance(usage: string, summary: string): Command {
  return command(usage, summary)
    .option('--url <url>', 'the running instance (SHADOWRIGHT_URL)')
    .option('--data <dir>', "the instance's data folder, where its address and token are found (DATA_DIR)");
}

program.commandsGroup('Run it:');

command('up', 'run all five services in one process, and the board')
  .option('--sandbox', 'shadow made-up wallets on a simulated chain, whatever is configured')
  .option('--port <n>', 'the port of the board and the API (PORT)', wholeNumber)
  .option('--data <dir>', 'where to keep keys and the embedded bus (DATA_DIR)')
  .action(async (options) => (await import('./commands/up.ts')).up(options));

command('serve', 'run one service, on NATS')
  .addArgument(new Argument('<service>').choices(['observer', 'predictor', 'judge', 'permits', 'scout']))
  .option('--port <n>', 'the port for health, metrics and the API (PORT)', wholeNumber)
  .action(async (service, options) => (await import('./commands/serve.ts')).serve(service, options));

command('sandbox', 'run the simulated Tatum gateway and Walrus Memory relayer by themselves')
  .option('--port <n>', "the gateway's port; the relayer and the stream take the next two", wholeNumber)
  .option('--file <file>', 'serve these transactions instead of the made-up wallets')
  .option('--floor <checkpoint>', 'the history floor', wholeNumber)
  .option('--older-server', "answer as Sui's older GraphQL servers do")
  .option('--out <file>', 'write its settings to this .env file instead of printing them')
  .option('--force', 'let --out replace a file that holds other settings')
  .action(async (options) => (await import('./commands/sandbox.ts')).sandbox(options));

command('doctor', 'check keys, endpoints, clock and credits, and say what to fix')
  .option('--live', 'also try what is assumed of the real gateway and stream, for a few dozen credits')
  .option('--walrus', 'with --live, also write one memory to Walrus and recall it')
  .action(async (options) => (await import('./commands/doctor.ts')).doctor(options));

command('backup', 'copy the bus and the keys into a new folder, also while it runs')
  .argument('<folder>')
  .option('--data <dir>', "the instance's data folder (DATA_DIR)")
  .action(async (folder, options) => (await import('./commands/backup.ts')).backup(folder, options));

command('restore-backup', "put a backup in a stopped instance's place; every wallet then starts paused")
  .argument('<folder>')
  .option('--data <dir>', "the instance's data folder (DATA_DIR)")
  .action(async (folder, options) => (await import('./commands/backup.ts')).restoreBackup(folder, options));

program.commandsGroup('Look at a wallet or a file:');

command('report', "shadow a wallet's history once, and print its chores and its board")
  .argument('<wallet|file>', `${WALLET}, or a JSON file of Sui transactions`)
  .option('--predictor <name>', PREDICTOR)
  .option('--time-zone <zone>', TIME_ZONE, timeZone)
  .action(async (subject, options) => (await import('./commands/report.ts')).report(subject, options));

onInstance('chores', "list a wallet's chores, and what could be handed over")
  .argument('<wallet|file>', `${WALLET}, or a JSON file of Sui transactions`)
  .option('--time-zone <zone>', TIME_ZONE, timeZone)
  .action(async (subject, options) => (await import('./commands/chores.ts')).chores(subject, options));

command('classify', 'say what each transaction did')
  .argument('<file>', 'a JSON file of Sui transactions')
  .action(async (file, options) => (await import('./commands/classify.ts')).classifyFile(file, options));

command('backtest', 'score predictors on histories')
  .argument('<file>', 'a JSON file of Sui transactions or action sequences')
  .option('--predictor <name>', PREDICTOR)
  .option('--calls', 'print one line for each decision instead')
  .option('--windows', "print one line for each step forecast under a chore's licence instead")
  .action(async (file, options) => (await import('./commands/backtest.ts')).backtestFile(file, options));

onInstance('scout', 'sample the chain for human wallets, or judge the histories in a file')
  .argument('[file]', 'a JSON file of Sui transactions or action sequences')
  .option('--budget <credits>', 'the most that the run may spend', wholeNumber)
  .option('--watch <n>', 'start watching the best n that it finds', wholeNumber)
  .action(async (file, options) => (await import('./commands/scout.ts')).scout(file, options));

program.commandsGroup('Act on a running instance:');

const WALLET_COMMANDS = {
  watch: 'start shadowing a wallet',
  unwatch: 'stop shadowing a wallet, and keep its memories',
  forget: 'stop shadowing a wallet, and delete for good all that is held about it',
  pause: 'stop all grants for a wallet',
  resume: 'allow grants again',
  renew: "revive a wallet's lapsing and lapsed licences",
} as const;
for (const name of Object.keys(WALLET_COMMANDS) as (keyof typeof WALLET_COMMANDS)[]) {
  onInstance(name, WALLET_COMMANDS[name])
    .argument('<wallet>', WALLET)
    .action(async (wallet, options) => (await import('./commands/wallet.ts'))[name](wallet, options));
}

onInstance('token', "give one of the wallet's agents a token of its own, and print it")
  .argument('<wallet>', WALLET)
  .argument('[name]', 'what the owner will know the agent by', 'Agent')
  .action(async (wallet, name, options) =>
    (await import('./commands/agents.ts')).token(wallet, name, options),
  );

onInstance('agents', "list a wallet's agents, or revoke the token of one")
  .argument('<wallet>', WALLET)
  .option('--revoke <id>', 'the agent to revoke')
  .action(async (wallet, options) => (await import('./commands/agents.ts')).agents(wallet, options));

onInstance('hand-over', 'let agents do a chore, change its terms or renew it')
  .argument('<wallet>', WALLET)
  .argument('<chore>', CHORE)
  .option('--until <date>', 'end at the start of this day, in UTC', date)
  .option('--time-zone <zone>', TIME_ZONE, timeZone)
  .option('--hits <n>', 'how many hits are enough for the agent to act alone', wholeNumber)
  .option('--spender <address>', "the agent's own address, to pay through an allowance")
  .option('--terms <file>', 'other terms that differ from those proposed, in YAML or JSON')
  .action(async (wallet, chore, options) =>
    (await import('./commands/chores.ts')).handOver(wallet, chore, options),
  );

onInstance('take-back', "end a chore's hand-over")
  .argument('<wallet>', WALLET)
  .argument('<chore>', CHORE)
  .action(async (wallet, chore, options) =>
    (await import('./commands/chores.ts')).takeBack(wallet, chore, options),
  );

onInstance('agenda', 'print the next step of each chore that is handed over')
  .argument('<wallet>', WALLET)
  .option('--chore <id>', 'only this chore')
  .option('--amount <n>', "for a bill that is due, in the coin's smallest unit")
  .action(async (wallet, options) => (await import('./commands/chores.ts')).agenda(wallet, options));

onInstance('requests', "list what agents have asked of a wallet's owner, or answer one")
  .argument('<wallet>', WALLET)
  .addOption(new Option('--approve <id>', 'allow it once, or say that it was you').conflicts('decline'))
  .option('--decline <id>', 'refuse it, or say that it was not you')
  .action(async (wallet, options) => (await import('./commands/requests.ts')).requests(wallet, options));

onInstance('board', "print a wallet's board, or list the wallets")
  .argument('[wallet]', WALLET)
  .action(async (wallet, options) => (await import('./commands/board.ts')).board(wallet, options));

onInstance('policy', "print a wallet's policy, or set it from a file")
  .argument('<wallet>', WALLET)
  .argument('[file]', 'a policy in YAML or JSON')
  .option('--reset', "go back to the operator's policy")
  .action(async (wallet, file, options) =>
    (await import('./commands/policy.ts')).policy(wallet, file, options),
  );

onInstance('events', 'print permit events as they happen')
  .argument('[wallet]', WALLET)
  .option('--after <id>', 'start after this event; 0 is the beginning', wholeNumber)
  .option('--no-follow', 'print the events so far, and stop')
  .action(async (wallet, options) => (await import('./commands/events.ts')).events(wallet, options));

onInstance('restore', "rebuild a wallet's board from Walrus Memory alone")
  .argument('<wallet>', WALLET)
  .action(async (wallet, options) => (await import('./commands/restore.ts')).restore(wallet, options));

onInstance('mcp', 'serve read-only tools to an agent over the Model Context Protocol')
  .argument('[wallet]', "the agent's wallet")
  .action(async (wallet, options) => (await import('./commands/mcp.ts')).mcp(wallet, options));

onInstance('link', 'print the link that signs the board in as the operator').action(async (options) =>
  (await import('./commands/link.ts')).link(options),
);

program.commandsGroup('Run it on NATS with a user for each service, as compose does:');

command('secrets', 'make the missing secrets in KEYS_DIR, and give each holder a folder with its own')
  .argument('<table>', 'who may do what, as in deploy/nats/access.yaml')
  .argument('<dir>', 'where to put the folders')
  .action(async (table, dir, options) =>
    (await import('./commands/secrets.ts')).secrets(table, dir, options),
  );

command('streams', 'create the streams that are missing, and update the others').action(async (options) =>
  (await import('./commands/streams.ts')).streams(options),
);

command('subscribe', 'print permit events from a NATS subscription, as JSON Lines')
  .argument('[wallet]', 'an address')
  .action(async (wallet) => (await import('./commands/subscribe.ts')).subscribe(wallet));

program.commandsGroup('Portable licences:');

onInstance('export', "write one signed file with a wallet's memories and opened seals")
  .argument('<wallet>', WALLET)
  .option('--out <file>', 'where to write it; by default, standard output')
  .action(async (wallet, options) => (await import('./commands/export.ts')).exportLicence(wallet, options));

command('verify', 'check an exported file, and recompute its board')
  .argument('<file>')
  .option('--trust <key>', 'the public key that must have signed it')
  .option('--chain', 'also check each decision against Sui')
  .action(async (file, options) => (await import('./commands/verify.ts')).verify(file, options));

onInstance('import', 'start a wallet from an exported file')
  .argument('<file>')
  .requiredOption('--trust <key>', 'the public key that must have signed it')
  .action(async (file, options) => (await import('./commands/import.ts')).importLicence(file, options));
