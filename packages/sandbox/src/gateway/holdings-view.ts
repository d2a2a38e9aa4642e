import { allowanceJson } from '../chain/allowance-state.ts';
import type { Packages } from '../chain/packages.ts';
import { type Balance, refOf, SHARED, type SuiObject } from '../chain/world.ts';
import { madeUpAddress } from '../random.ts';
import { type PageArguments, pageOfList } from './paging.ts';
import { chargeRichQuery, multiGet, type Request, typeArgument, typeMatcher } from './request.ts';

export function addressView(address: string): object {
  const balanceOf = (coin: string, request: Request): object =>
    balanceView(request.chain.world.balance(address, typeArgument(coin)));
  return {
    address,
    balance({ coinType }: { coinType: string }, request: Request) {
      chargeRichQuery(request);
      return balanceOf(coinType, request);
    },
    multiGetBalances: ({ keys }: { keys: string[] }, request: Request) =>
      multiGet(keys, request, (coin) => balanceOf(coin, request)),
    balances: (args: PageArguments, request: Request) =>
      pageOfList(request.chain.world.balances(address), args, request, balanceView),
    objects(args: PageArguments & { filter?: { type?: string } }, request: Request) {
      const matches = typeMatcher(args.filter?.type);
      // As on Sui, the largest coins come first.
      const owned = request.chain.world
        .ownedBy(address)
        .filter(({ type }) => matches(type))
        .sort((a, b) => a.type.localeCompare(b.type) || Number(b.amount - a.amount));
      return pageOfList(owned, args, request, objectView);
    },
    defaultNameRecord(_: unknown, { chain }: Request) {
      const [name] = [...chain.world.names].find(([, target]) => target === address) ?? [];
      return name ? nameRecordView(name, address) : null;
    },
  };
}

export function nameRecordView(domain: string, address: string): object {
  return { domain, target: () => addressView(address) };
}

function balanceView({ coin, inObjects, atAddress }: Balance): object {
  return {
    coinType: { repr: coin },
    totalBalance: String(inObjects + atAddress),
    coinBalance: String(inObjects),
    addressBalance: String(atAddress),
  };
}

function fieldsOf({ coin, amount, validator, allowance, capOf }: SuiObject): object {
  if (coin) return { balance: String(amount) };
  if (validator) return { principal: String(amount), pool_id: madeUpAddress('staking pool', validator) };
  return allowance ? allowanceJson(allowance) : capOf ? { allowance: capOf } : {};
}

export function objectView(object: SuiObject): object {
  const { id, type, version, owner, sharedAt = 1 } = object;
  const view = {
    address: id,
    version,
    digest: () => refOf(object).digest,
    owner:
      owner === SHARED
        ? { __typename: 'Shared', initialSharedVersion: sharedAt }
        : { __typename: 'AddressOwner', address: { address: owner } },
    contents: { type: { repr: type }, json: { id, ...fieldsOf(object) } },
    asMoveObject: (): object => view,
    asMovePackage: null,
  };
  return view;
}

/** The given version of the package that `id` is a version of; by default, the newest. */
export function packageView(packages: Packages, id: string, version?: number | null): object | null {
  const found = packages.line(id).at(version == null ? -1 : version - 1);
  if (!found || version === 0) return null;
  return {
    address: found.id,
    version: found.version,
    packageAt: (args: { version?: number }) => packageView(packages, id, args.version),
  };
}
