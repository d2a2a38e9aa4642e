export interface Limits {
  requestsPerSecond: number;
  /** For each calendar month. */
  credits: number;
  creditsPerRequest: number;
  /** For a checkpoint stream that is opened with the key. Tatum publishes no price, so this one is made up. */
  creditsPerStreamMinute: number;
  /** The whole body, without a transaction that is simulated or executed. */
  requestBytes: number;
  transactionBytes: number;
  pageSize: number;
  richQueries: number;
  multiGetKeys: number;
  fields: number;
  depth: number;
  /** A request for more whole transactions than this times out. */
  transactionsInTime: number;
  /** A Move value whose JSON is larger is a field error. */
  valueBytes: number;
}

/** Tatum's free plan, in front of a Sui GraphQL server's defaults. */
export const FREE_PLAN: Limits = {
  requestsPerSecond: 3,
  credits: 100_000,
  creditsPerRequest: 2,
  creditsPerStreamMinute: 10,
  requestBytes: 5000,
  transactionBytes: 174_763,
  pageSize: 50,
  richQueries: 21,
  multiGetKeys: 200,
  fields: 300,
  depth: 20,
  transactionsInTime: 1000,
  valueBytes: 1024 * 1024,
};

/** Lifts the plan's limits and keeps the server's. */
export const NO_PLAN_LIMITS = { requestsPerSecond: 100_000, credits: 1_000_000_000_000 };
