export interface BillingMonth {
  from: number;
  renewsAt: number;
}

/** Credits renew at midnight UTC on the same day of each month. */
export function billingMonth(now: number, renewalDay: number): BillingMonth {
  const date = new Date(now);
  const month = date.getUTCMonth() - (date.getUTCDate() < renewalDay ? 1 : 0);
  const renewal = (month: number): number => Date.UTC(date.getUTCFullYear(), month, renewalDay);
  return { from: renewal(month), renewsAt: renewal(month + 1) };
}
