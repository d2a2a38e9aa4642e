import { InputError, messageOf, plainText } from '@shadowright/core';
import { diagnoseWalrus, isWalrusConfigured, probeWalrus } from '@shadowright/memory';
import { diagnoseChain, diagnoseLive } from '@shadowright/observer';
import { choosePredictor } from '@shadowright/predictors';
import { type Environment, openTransport, origins, readProcessSettings } from '@shadowright/shared';
import type { Status } from '@shadowright/shared/api';
import { type CommonOptions, environment, namesChain } from '../environment.ts';
import { Instance, NoInstanceError } from '../instance.ts';
import { paint, print, printJson } from '../terminal.ts';
import { checkDataFolder, checkKeys } from './doctor-files.ts';
import { checkPolicyFile } from './doctor-policy.ts';

interface Finding {
  ok: boolean;
  title: string;
  detail: string;
}

/** A check gives one line that all is well, or several findings, or throws. */
type Check = (env: Environment) => Promise<string | Finding[]>;

const CHECKS: Record<string, Check> = {
  async Settings(env) {
    await checkPolicyFile(env);
    return `The predictor is ${choosePredictor(env).name}.`;
  },
  Keys: async (env) => checkKeys(readProcessSettings(env)),
  async Bus(env) {
    const settings = readProcessSettings(env);
    if (!settings.NATS_URL) {
      checkDataFolder(settings);
      return 'Embedded, for one process. Set NATS_URL to run the services apart.';
    }
    const transport = await openTransport(settings);
    await transport.lastPosition(origins).finally(() => transport.close());
    return 'NATS answers, with JetStream.';
  },
  Chain: async (env) =>
    namesChain(env)
      ? diagnoseChain(env)
      : 'None is set, so "up" runs the sandbox. Set TATUM_API_KEY for real wallets.',
  'Walrus Memory': async (env) =>
    isWalrusConfigured(env)
      ? diagnoseWalrus(env)
      : 'Not set, so memories stay on the bus. Set MEMWAL_PRIVATE_KEY and MEMWAL_ACCOUNT_ID.',
  async Instance() {
    const instance = new Instance({});
    const status = await instance.call<Status>('GET', '/v1/status').catch((error) => {
      if (!(error instanceof NoInstanceError)) throw error;
    });
    if (!status) return `None is running at ${instance.url}.`;
    const problems = status.setAside.map(({ kind, key, reason }) => ({
      ok: false,
      title: 'Set aside',
      detail: `${kind} ${key}: ${reason} Mend the cause, then restart.`,
    }));
    if (status.credits?.problem)
      problems.push({ ok: false, title: 'Observer', detail: status.credits.problem });
    return problems.length > 0
      ? problems
      : `It runs at ${instance.url}, on ${status.network}. ${status.credits?.stream?.detail ?? ''}`.trim();
  },
};

const LIVE: Check = async (env) => {
  if (namesChain(env)) return diagnoseLive(env);
  throw new InputError('There is no gateway to try. Set TATUM_API_KEY or SUI_GRAPHQL_URL.');
};

const WALRUS: Check = async (env) => {
  if (isWalrusConfigured(env)) return probeWalrus(env);
  throw new InputError('There is no account to try. Set MEMWAL_PRIVATE_KEY and MEMWAL_ACCOUNT_ID.');
};

async function run(checks: Record<string, Check>, env: Environment): Promise<Finding[]> {
  const results = Object.entries(checks).map(([title, check]) =>
    check(env).then(
      (result) => (typeof result === 'string' ? [{ ok: true, title, detail: result }] : result),
      (error) => [{ ok: false, title, detail: messageOf(error) }],
    ),
  );
  return (await Promise.all(results)).flat();
}

/** What `--live` prints is meant to be shared, so it names no address, and no public key that would lead to one. */
function withoutIdentities(finding: Finding): Finding {
  const detail = finding.detail.replace(/0x[0-9a-f]{64}/gi, '0x…').replace(/(?<=key )[\w-]{43}/g, '…');
  return { ...finding, detail };
}

export async function doctor(options: CommonOptions & { live?: boolean; walrus?: boolean }): Promise<void> {
  if (options.walrus && !options.live) throw new InputError('--walrus goes with --live.');
  const env = environment(options);
  readProcessSettings(env);
  const usual = await run(CHECKS, env);
  // Afterwards, so that the usual checks' requests do not pass for part of a trial's price.
  const trials = { 'Live trials': LIVE, ...(options.walrus && { 'Walrus trial': WALRUS }) };
  const findings = options.live ? [...usual, ...(await run(trials, env))].map(withoutIdentities) : usual;
  const ok = findings.every((finding) => finding.ok);
  const width = Math.max(...findings.map(({ title }) => title.length));
  const line = (finding: Finding): string =>
    `${finding.ok ? paint('green', '✓') : paint('red', '✗')} ${paint('bold', finding.title.padEnd(width))}  ${plainText(finding.detail)}`;
  if (options.json) printJson({ ok, findings });
  else print(...findings.map(line));
  process.exitCode = ok ? 0 : 1;
}
