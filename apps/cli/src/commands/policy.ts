import {
  CATEGORIES,
  describeIssues,
  InputError,
  type Rules,
  type WrittenPolicy,
  writtenPolicySchema,
} from '@shadowright/core';
import { readYamlFile } from '@shadowright/shared';
import type { PolicyView } from '@shadowright/shared/api';
import { describeAmount } from '@shadowright/sui';
import { Instance, type InstanceOptions, walletPath } from '../instance.ts';
import { print, printJson, table } from '../terminal.ts';

export async function policy(
  wallet: string,
  file: string | undefined,
  options: InstanceOptions & { reset?: boolean },
): Promise<void> {
  if (file && options.reset) throw new InputError('Give a file or --reset, not both.');
  const document = file ? readPolicy(file) : undefined;
  const method = file ? 'PUT' : options.reset ? 'DELETE' : 'GET';
  const view = await new Instance(options).call<PolicyView>(method, `${walletPath(wallet)}/policy`, document);
  if (options.json) return printJson(view);
  const { id, rules, sameRecipient } = view.effective;
  print(
    `Policy ${id} (${view.own ? "the wallet's own, over the operator's" : "the operator's"})`,
    '',
    ...table([
      ['CATEGORY', 'LICENCE AT', 'PROBATION', 'CONFIDENCE', 'LAPSE', 'CAPS', 'DAILY BUDGET'],
      ...CATEGORIES.map((category) => [category, ...describeRules(rules[category])]),
    ]),
    ...sameRecipient.map((group) => `One recipient: ${group.join(', ')}`),
  );
}

function readPolicy(file: string): WrittenPolicy {
  const written = writtenPolicySchema.safeParse(readYamlFile(file));
  if (written.success) return written.data;
  throw new InputError(`The policy is not valid. ${describeIssues(written.error)}`);
}

function describeRules(rules: Rules): string[] {
  if (rules.never) return ['never'];
  const limits = (byCoin: Rules['amountCaps']): string =>
    Object.entries(byCoin)
      .map(([coin, limit]) => describeAmount(coin, BigInt(limit)))
      .join(', ');
  return [
    `${rules.hitsNeeded} of ${rules.window}${rules.liveOnly ? ', live' : ''}`,
    `${rules.probation} hits`,
    `${rules.confidence}`,
    `${rules.lapseDays} days`,
    limits(rules.amountCaps) || 'none',
    limits(rules.dailyBudget) || 'none',
  ];
}
