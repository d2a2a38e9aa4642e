import { isSystemPackage, nameOfType, type TypeName } from '../move-types.ts';
import { protocolOf } from '../protocols/table.ts';
import { callsOf, inputOf, type MoveCall } from '../read/program.ts';
import type { Execution } from '../read/transaction.ts';

/** From the id of a package's version to the id of its first version. */
export type Originals = ReadonlyMap<string, string>;

/** The id that stands for a package in actions and footprints. */
export function identityOf(packageId: string, originals: Originals): string {
  const original = protocolOf(packageId)?.id ?? originals.get(packageId) ?? packageId;
  return protocolOf(original)?.id ?? original;
}

/** The called packages whose first version only the chain can tell. Answers never change, so cache them. */
export function packagesToResolve({ program, failure }: Execution): string[] {
  if (!program || failure !== null) return [];
  const called = new Set(callsOf(program).map((call) => call.package));
  return [...called].filter((id) => !isSystemPackage(id) && !protocolOf(id));
}

/**
 * Works out originals without the chain. A type keeps the id of the version that defined it, so a call to
 * `new::pool::swap` that changes an `old::pool::Pool` is taken for an upgrade of `old`.
 * A wrapper package can fake that, which is why a simulation is never resolved this way.
 */
export function inferOriginals(execution: Execution): Map<string, string> {
  const originals = new Map<string, string>();
  const unresolved = packagesToResolve(execution);
  const { program, objectChanges, events } = execution;
  if (!program || unresolved.length === 0) return originals;

  const objects = new Map<string | undefined, TypeName>();
  for (const { objectId, objectType } of objectChanges) {
    if (objectType && !isSystemPackage(objectType)) objects.set(objectId, nameOfType(objectType));
  }
  const emitted = events.filter(({ type }) => !isSystemPackage(type)).map(({ type }) => nameOfType(type));
  const types = [...new Set([...objects.values(), ...emitted])];
  const callsByPackage = Map.groupBy(callsOf(program), (call) => call.package);

  for (const id of unresolved) {
    const calls = callsByPackage.get(id) ?? [];
    const passed = calls
      .flatMap((call) => call.arguments.map((argument) => objects.get(inputOf(program, argument)?.objectId)))
      .filter((type) => type !== undefined);
    // A transaction calls only one version of a package, so no other package that it calls can be this one's original.
    const others = types.filter((type) => type.package === id || !callsByPackage.has(type.package));
    const original = originOf(calls, passed, others);
    // A package with types of its own may use or imitate a listed protocol, and is never taken for an upgrade of it.
    const isApart = protocolOf(original ?? '') && types.some((type) => type.package === id);
    if (original && !isApart) originals.set(id, original);
  }
  return originals;
}

/** The objects that the calls were given are better evidence than whatever else the transaction touched. */
function originOf(calls: MoveCall[], passed: TypeName[], touched: TypeName[]): string | undefined {
  const modules = [...new Set(calls.map((call) => call.module))];
  const sameModule = (type: TypeName): boolean => modules.includes(type.module);
  const entered = (type: TypeName): boolean =>
    modules.some((module) => protocolOf(type.package)?.entryModules?.test(module));
  const witness =
    touched.find((type) => protocolOf(type.package)?.aggregator && (sameModule(type) || entered(type))) ??
    passed.find(sameModule) ??
    passed.find(entered) ??
    touched.find(sameModule) ??
    (passed.length === 0 ? touched.find(entered) : undefined);
  return witness?.package;
}
