import { bytesOf, inputOf, type Program } from '../read/program.ts';
import { movesFunds } from './plumbing.ts';

const ADDRESS_BYTES = 32;
const EVM_ADDRESS_BYTES = 20;
/** The length in base64 of the shortest value that can hold an address. */
const SHORTEST = 28;

/**
 * Addresses that the arguments give to contracts. Pure inputs carry no types, so this takes whatever has the
 * shape of one: a hash or a u256 is listed too. At worst, that makes `check` ask the owner.
 */
export function namedAddressesOf(program: Program, sender: string): string[] {
  const named = new Set<string>();
  const seen = new Set<number | undefined>();
  for (const { moveCall, makeMoveVector } of program.commands) {
    for (const argument of moveCall?.arguments ?? makeMoveVector?.elements ?? []) {
      if ((inputOf(program, argument)?.pure?.length ?? 0) < SHORTEST || seen.has(argument.input)) continue;
      if (moveCall && movesFunds(moveCall)) continue;
      seen.add(argument.input);
      for (const address of addressesIn(bytesOf(program, argument) ?? Buffer.of())) named.add(address);
    }
  }
  named.delete(sender);
  return [...named].sort();
}

function addressesIn(bytes: Buffer): string[] {
  if (bytes.length === ADDRESS_BYTES) return [hex(bytes)];
  const [first = 0, second = 0] = bytes;
  const [count, body] =
    first < 0x80 ? [first, bytes.subarray(1)] : [first - 0x80 + second * 0x80, bytes.subarray(2)];
  // A vector of addresses. An Option has the same bytes as a vector of one.
  if (body.length === count * ADDRESS_BYTES) {
    return Array.from({ length: count }, (_, at) =>
      hex(body.subarray(at * ADDRESS_BYTES, (at + 1) * ADDRESS_BYTES)),
    );
  }
  if (body.length !== count) return count === 1 && body.length <= 67 ? addressesIn(body) : [];
  // A byte string, as bridges take their recipients, or an address spelt out.
  if (count === ADDRESS_BYTES || count === EVM_ADDRESS_BYTES) return [hex(body)];
  const digits = /^(?:0x)?([0-9a-f]{40,64})$/i.exec(body.toString('latin1'))?.[1];
  return digits ? [`0x${digits.toLowerCase().padStart(64, '0')}`] : [];
}

function hex(bytes: Buffer): string {
  return `0x${bytes.toString('hex').padStart(64, '0')}`;
}
