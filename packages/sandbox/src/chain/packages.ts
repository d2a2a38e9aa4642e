import { PACKAGES, type Protocol, UPGRADES } from '../move/mainnet.ts';
import { madeUpAddress } from '../random.ts';

export interface MovePackage {
  id: string;
  version: number;
  /** The id of version 1. */
  original: string;
  /** Whose modelled calls it answers. */
  protocol: Protocol;
  /** A retired version aborts every call, as a package with a version check does. */
  retired: boolean;
}

/** The published packages and their lines of upgrades. */
export class Packages {
  readonly #byId = new Map<string, MovePackage>();

  constructor() {
    for (const [protocol, id] of Object.entries(PACKAGES)) this.#publish(protocol as Protocol, id);
    for (const [protocol, id] of Object.entries(UPGRADES)) this.upgrade(protocol as Protocol, { id });
  }

  get(id: string): MovePackage | undefined {
    return this.#byId.get(id);
  }

  /** Every version of the package that `id` is a version of, oldest first. */
  line(id: string): MovePackage[] {
    const original = this.get(id)?.original;
    return [...this.#byId.values()].filter((version) => version.original === original);
  }

  newest(protocol: Protocol): string {
    return this.line(PACKAGES[protocol]).at(-1)?.id ?? PACKAGES[protocol];
  }

  /** Publishes the next version, and gives its id. */
  upgrade(protocol: Protocol, options: { id?: string; retireOlder?: boolean } = {}): string {
    const original = PACKAGES[protocol];
    const older = this.line(original);
    const version = older.length + 1;
    const id = options.id ?? madeUpAddress(original, 'version', version);
    for (const earlier of older) earlier.retired ||= options.retireOlder ?? false;
    this.#byId.set(id, { id, version, original, protocol, retired: false });
    return id;
  }

  /** Publishes a stranger's package with the same modules, functions and behaviour, and gives its id. */
  lookAlike(protocol: Protocol): string {
    return this.#publish(protocol, madeUpAddress('look-alike', this.#byId.size));
  }

  #publish(protocol: Protocol, id: string): string {
    this.#byId.set(id, { id, version: 1, original: id, protocol, retired: false });
    return id;
  }
}
