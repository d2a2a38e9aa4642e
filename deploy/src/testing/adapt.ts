import { parse, stringify } from 'yaml';
import { runProgram } from './programs.ts';

/** The two places where a configuration cannot be used outside Docker as it is. */
export function forThisMachine(path: string, text: string, addresses: Record<string, string[]>): string {
  if (path.endsWith('/nats.conf') && /v2\.\d\./.test(runProgram('nats-server', ['--version']))) {
    return text.replace(/^ *sync_interval:.*$/m, '# Before 2.10, NATS has no sync_interval.');
  }
  return path.endsWith('/prometheus.yaml') ? withoutDns(text, addresses) : text;
}

/** Lists what Docker's DNS would answer. */
function withoutDns(text: string, addresses: Record<string, string[]>): string {
  const config = parse(text);
  const [job] = config.scrape_configs;
  const [{ names, port }]: [{ names: string[]; port: number }] = job.dns_sd_configs;
  job.dns_sd_configs = [];
  job.static_configs = names.map((name) => ({
    targets: addresses[name]?.map((address) => `${address}:${port}`),
    labels: { __meta_dns_name: name },
  }));
  // Tests do not wait ten seconds for each sample.
  config.global.scrape_interval = '1s';
  return stringify(config);
}
