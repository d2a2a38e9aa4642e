// The two ways to get one right figure from several replicas.

/** A gauge of what is on the bus. Each replica that has it says the same, so a sum would count it again. */
export function shared(metric: string, by?: string): string {
  return `max${by ? ` by (${by}) ` : ''}(shadowright_${metric})`;
}

/** A counter of one process's own work, which starts again from zero with the process. */
export function perSecond(metric: string, by?: string): string {
  return `sum${by ? ` by (${by}) ` : ''}(rate(shadowright_${metric}[$__rate_interval]))`;
}

export function p99(histogram: string, by: string): string {
  return `histogram_quantile(0.99, ${perSecond(`${histogram}_bucket`, `le, ${by}`)})`;
}

/** How much a shared total has grown within a day. */
export function withinDay(metric: string): string {
  return `(${shared(metric)} - min(min_over_time(shadowright_${metric}[1d])))`;
}
