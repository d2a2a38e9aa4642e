import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@shadowright/shared/testing';
import { APP, FRIEND, lineOf, ME, ONE, payment } from '@shadowright/sui/testing';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { jsonLines, runCli } from '../../../../tests/support/processes.ts';
import { readHistories } from '../files/history-file.ts';
import { readDecisions, readTransactions } from '../files/transaction-file.ts';

const LINES = [
  lineOf(payment(3n * (ONE / 2n)), 9),
  lineOf(payment(ONE, ME), 5),
  lineOf({ does: [`${APP}::farm::claim`] }, 2),
];

function file(text: string) {
  const path = join(scratchFolder(), 'transactions.jsonl');
  writeFileSync(path, text);
  return path;
}

describe('shadowright classify', () => {
  it('prints a line of JSON for each transaction, from a file saved on Windows too', async () => {
    const { stdout } = await runCli(['classify', '--json', file(`\ufeff${LINES.join('\r\n\r\n')}\r\n`)]);
    expect(jsonLines(stdout)).toMatchObject([
      {
        digest: JSON.parse(LINES[0] ?? '').digest,
        category: 'transfer',
        target: FRIEND,
        amount: '1500000000',
      },
      { category: 'skip' },
      { category: 'claim', target: APP },
    ]);
  });

  it('prints a table and a tally', async () => {
    const { stdout } = await runCli(['classify', file(LINES.join('\n'))]);
    expect(stdout).toMatch(/transfer +send SUI to 0xbbbb…bbbb +1\.5 SUI/);
    expect(stdout).toContain('3 transactions: 1 transfer, 1 claim, 1 skip');
  });

  it('names the line and the field that it cannot read', async () => {
    const { code, stderr } = await runCli([
      'classify',
      file(`${LINES[0]}\n${LINES[2]?.replace('SUCCESS', 'MAYBE')}`),
    ]);
    expect(code).not.toBe(0);
    expect(stderr).toMatch(/line 2: .*effects\.status/);
  });
});

describe('a file of transactions', () => {
  it("gives each sender's decisions in chain order, once each", async () => {
    const decisions = await readDecisions(file([...LINES, ...LINES].join('\n')));
    expect(decisions.get(ME)?.map(({ seq, action }) => [seq, action.category])).toEqual([
      [1, 'claim'],
      [2, 'transfer'],
    ]);
  });
});

describe('a file as people save it', () => {
  const nodes = LINES.map((line) => JSON.parse(line));
  const page = (nodes) => ({ data: { transactions: { pageInfo: { hasNextPage: false }, nodes } } });
  const pretty = (json) => JSON.stringify(json, null, 2);
  const read = (text) => Array.fromAsync(readTransactions(file(text)));

  it.each([
    ['an answer in its envelope', JSON.stringify(page(nodes))],
    ['a page of edges', pretty({ edges: nodes.map((node) => ({ cursor: 'a', node })) })],
    ['pages, one of them empty', [nodes.slice(0, 2), [], nodes.slice(2)].map(page).map(pretty).join('\n')],
    [
      'answers that were joined without a break',
      nodes.map((transaction) => JSON.stringify({ data: { transaction } })).join(''),
    ],
    ['a look-up by digests', pretty({ data: { checkpoint: { digest: 'a' }, multiGetTransactions: nodes } })],
    ['a list of checkpoints', pretty({ nodes: [{ digest: 'a', transactions: { nodes } }] })],
    ['an array', JSON.stringify(nodes)],
    ['an array over many lines', pretty(nodes).replaceAll('\n', '\r\n')],
    ['objects over many lines', nodes.map(pretty).join('\n')],
  ])('reads %s as the clean lines', async (_, text) => {
    expect(await read(text)).toEqual(await read(LINES.join('\n')));
  });

  it('is no action sequence for naming its wallet', async () => {
    const histories = await Array.fromAsync(readHistories(file(pretty({ wallet: ME, transactions: nodes }))));
    expect(histories.map(({ wallet, steps }) => [wallet, steps.length])).toEqual([[ME, 2]]);
  });

  it('finds its objects whatever their strings hold', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.jsonValue(),
        fc.string({ unit: fc.constantFrom(...'{}[]",\\\n') }),
        fc.nat(4),
        async (json, text, indent) => {
          expect(
            await read(
              JSON.stringify(
                nodes.map((node) => ({ json, text, ...node })),
                null,
                indent,
              ),
            ),
          ).toHaveLength(3);
        },
      ),
      { numRuns: 30 },
    );
  });

  const untyped = lineOf({ does: [], objects: [{ id: APP, from: ME, to: FRIEND }] });
  it.each([
    [
      pretty({ data: null, errors: [{ message: 'Request timed out' }] }),
      /line 1: .*GraphQL answer with errors.*"Request timed out".*again/,
    ],
    [pretty({ ...page(nodes), errors: [{}] }), /GraphQL answer with errors/],
    [pretty({ jsonrpc: '2.0', result: {} }), /JSON-RPC.*Fetch the transactions from Sui's GraphQL/],
    [pretty({ data: [{ digest: 'a', effects: { status: { status: 'success' } } }] }), /JSON-RPC/],
    [
      pretty({ statusCode: 401, message: 'The key t-secret is wrong' }),
      /refusal, with HTTP status 401\. Run the query again$/,
    ],
    [pretty({ data: { transaction: null } }), /gave null for a transaction/],
    [pretty({ name: 'something else' }), /this JSON holds none/],
    [
      pretty(page([nodes[0], { digest: nodes[1].digest }])),
      /line 1: .*saved without its transactionJson and effects\. Fetch/,
    ],
    [pretty(page([nodes[0], { ...nodes[1], effects: {} }])), /line 1: transaction 2: .*effects\.status/],
    [pretty({ data: [{ digest: 'a' }], nextCursor: 'a', hasNextPage: false }), /JSON-RPC/],
    [pretty({ digest: 'a', transaction: { data: {} } }), /JSON-RPC/],
    [`${LINES[0]}\n\n${untyped}`, /line 3: the object types are missing/],
    [`[${LINES[0]},\n`, /cut short/],
    [`${LINES[0]}\n${LINES[1]?.slice(0, -1)}\n${LINES[2]}`, /line 2: it is cut short/],
    ['digest,amount', /line 1: expected a JSON object/],
    ['{"a":'.repeat(2000), /nests deeper than 1000 levels/],
  ])('says what is wrong with it: %#', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});
