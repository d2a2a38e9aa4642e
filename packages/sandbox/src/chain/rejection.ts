/** The chain will not run the transaction at all, so there are no effects and no gas is paid. */
export class Rejection extends Error {
  override name = 'Rejection';
}

/** The transaction's last epoch is over, or its first has not come. */
export class Expired extends Rejection {}
