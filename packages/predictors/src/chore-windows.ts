import {
  type Action,
  type ChoreTally,
  DEFAULT_POLICY,
  findChores,
  finderIn,
  NO_CHORES,
  type Series,
  tallyChores,
} from '@shadowright/core';
import type { Step } from './sequence.ts';

/** A forecast that was made under a chore's licence. */
export interface ChoreWindow {
  chore: string;
  /** The first decision that the forecast had not seen. */
  seq: number;
  actions: Action[];
  from: number;
  to: number;
}

/** Folds a history into chores as the services would, and gives each window in which an agent could have done one. */
export function replayChores(steps: readonly Step[]): { tally: ChoreTally; windows: ChoreWindow[] } {
  let tally = NO_CHORES;
  const windows: ChoreWindow[] = [];
  const seen = new WeakSet<object>();
  const isNewlyLicensed = (series: Series | undefined): series is Series =>
    !!series?.forecast &&
    series.regular &&
    series.standing.state === 'licensed' &&
    series.awaited.length === 0 &&
    !seen.has(series.forecast);

  for (const [index, { at, action, amount }] of steps.entries()) {
    tally = tallyChores(
      tally,
      { seq: index + 1, at, action, amount, byAgent: false, timing: 'replayed' },
      DEFAULT_POLICY,
    );
    const news = tally.recent.map(({ ref }) => finderIn(tally.series)(ref)).filter(isNewlyLicensed);
    if (news.length === 0) continue;
    for (const { id, series, standing } of findChores(tally, DEFAULT_POLICY, at)) {
      if (!series.forecast || !news.includes(series) || standing.state !== 'licensed') continue;
      const { from, to } = series.forecast;
      const actions = series.forecast.steps.flatMap((seq) => steps[seq - 1]?.action ?? []);
      windows.push({ chore: id, seq: index + 2, actions, from, to });
    }
    for (const { forecast } of news) if (forecast) seen.add(forecast);
  }
  return { tally, windows };
}

/** One line of JSON for each step of each window, so that another program can score them. */
export function windowLines(wallet: string, windows: readonly ChoreWindow[]): string[] {
  return windows.flatMap(({ seq, actions, from, to }) =>
    actions.map(({ category, target, coin }) =>
      JSON.stringify({ wallet, seq, action: { category, target, coin }, from, to }),
    ),
  );
}

export interface ChoreScore {
  /** Wallets in which a chore earned its licence. */
  wallets: number;
  chores: number;
  /** Rounds that were forecast under a licence. */
  windows: number;
}

export const NO_CHORE_SCORE: ChoreScore = { wallets: 0, chores: 0, windows: 0 };

export function withWindows(score: ChoreScore, windows: readonly ChoreWindow[]): ChoreScore {
  return {
    wallets: score.wallets + Number(windows.length > 0),
    chores: score.chores + new Set(windows.map(({ chore }) => chore)).size,
    windows: score.windows + new Set(windows.map(({ chore, to }) => `${chore} ${to}`)).size,
  };
}
