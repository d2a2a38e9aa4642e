import { InputError, plainText } from '@shadowright/core';

/** Deeper than any query nests a listing. */
const MAX_DEPTH = 10;
const WHAT_TO_FETCH =
  "Fetch the transactions from Sui's GraphQL, with the fields that the manual's classifier page lists";

type Json = Record<string, unknown>;

/**
 * The transactions in what someone saved from a server: one node, a list or a page of them, or a whole answer in its
 * `data` envelope. An answer of another kind is an `InputError` that says what it is.
 *
 * @example transactionsIn({ data: { transactions: { nodes } } }).map(readTransaction)
 */
export function transactionsIn(json: unknown): unknown[] {
  if (!isObject(json)) return [json];
  refuseOtherAnswers(json);
  const found = find(json, MAX_DEPTH) ?? asPartial(json);
  if (found?.includes(null) || (!found && isObject(json.data) && Object.values(json.data).includes(null))) {
    throw new InputError(
      'the server gave null for a transaction, as it does for one that it has pruned or not reached yet. Fetch it again, or leave it out',
    );
  }
  if (!found)
    throw new InputError(`expected a Sui GraphQL transaction, and this JSON holds none. ${WHAT_TO_FETCH}`);
  for (const node of found) if (isObject(node)) refuseOtherNodes(node);
  return found;
}

/** Undefined where there is neither a transaction nor an empty list of them. */
function find(json: unknown, depth: number): unknown[] | undefined {
  if (depth === 0 || typeof json !== 'object' || json === null) return undefined;
  if (Array.isArray(json)) {
    const found = json.map((item) => (item === null ? [item] : (find(item, depth - 1) ?? asPartial(item))));
    return json.length === 0 || found.some(Boolean) ? found.flatMap((nodes) => nodes ?? []) : undefined;
  }
  if ('transactionJson' in json || 'effects' in json) return [json];
  // A checkpoint has a digest too, and lists transactions.
  if ('digest' in json && !('transactions' in json)) return undefined;
  const found = Object.values(json).map((value) => find(value, depth - 1));
  return found.some(Boolean) ? found.flatMap((nodes) => nodes ?? []) : undefined;
}

/** A transaction of which little more than the digest was selected. */
function asPartial(json: unknown): unknown[] | undefined {
  return isObject(json) && 'digest' in json ? [json] : undefined;
}

function refuseOtherNodes(node: Json): void {
  refuseOtherAnswers(node);
  const lacking = ['transactionJson', 'effects'].filter((field) => !(field in node));
  if (lacking.length > 0)
    throw new InputError(`a transaction was saved without its ${lacking.join(' and ')}. ${WHAT_TO_FETCH}`);
}

function refuseOtherAnswers(json: Json): void {
  const { errors, effects, transaction, statusCode, message } = json;
  const hasRpcField = 'jsonrpc' in json || 'timestampMs' in json || ('nextCursor' in json && 'data' in json);
  const hasRpcPart =
    (isObject(effects) && isObject(effects.status)) || (isObject(transaction) && 'data' in transaction);
  if (hasRpcField || hasRpcPart)
    throw new InputError(
      `this is an answer of Sui's JSON-RPC, which lacks what classifying needs. ${WHAT_TO_FETCH}`,
    );
  if (Array.isArray(errors) && errors.length > 0) {
    throw new InputError(
      `this is a GraphQL answer with errors, so transactions may be missing from it. The server said ${quoted(errors[0]?.message)}. Run the query again, and save an answer without errors`,
    );
  }
  // The message of a 401 or 403 can quote the API key.
  if (typeof statusCode === 'number' && typeof message === 'string')
    throw new InputError(`this is a gateway's refusal, with HTTP status ${statusCode}. Run the query again`);
}

function quoted(message: unknown): string {
  return typeof message === 'string' ? `"${plainText(message.slice(0, 200))}"` : 'nothing more';
}

function isObject(json: unknown): json is Json {
  return typeof json === 'object' && json !== null && !Array.isArray(json);
}
