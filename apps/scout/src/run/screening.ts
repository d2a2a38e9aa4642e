import { DAY } from '@shadowright/core';
import type { Bookmark, HistoryPage } from '@shadowright/shared';
import { spanOf } from '../vetting/history.ts';
import { longHistory } from '../vetting/person.ts';
import { timingEvidence } from '../vetting/timing-signs.ts';
import { type Step, type Vetting, vet } from '../vetting/vet.ts';

/** The stages, and how many wallets a request carries in each. Pages of decisions are heavy. */
const PER_REQUEST = { times: 20, decisions: 5 } as const;
type Stage = keyof typeof PER_REQUEST;

/** The most transactions that a stage reads of one wallet: four pages, or more where the gateway's come short. */
const DEPTH = 200;
const MOST_PAGES = 10;
const MOST_RETRIES = 3;

interface Candidate extends Bookmark {
  pages: number;
  failures: number;
  times: number[];
  steps: Step[];
}

export interface Judged extends Vetting {
  wallet: string;
}

/** Takes senders through the stages, cheapest first, and drops each as soon as there is a verdict. */
export class Screening {
  readonly #waiting: Record<Stage, Candidate[]>;

  constructor(senders: readonly string[]) {
    this.#waiting = { times: senders.map(unread), decisions: [] };
  }

  /** The later stage goes first once it fills a request, so that a spent budget leaves few wallets half judged. */
  nextQuery(): { at: Stage; bookmarks: Bookmark[] } | null {
    const { times, decisions } = this.#waiting;
    const at = times.length === 0 || decisions.length >= PER_REQUEST.decisions ? 'decisions' : 'times';
    const next = this.#waiting[at].slice(0, PER_REQUEST[at]);
    return next.length === 0
      ? null
      : { at, bookmarks: next.map(({ wallet, cursor }) => ({ wallet, cursor })) };
  }

  /** Takes the pages for the first bookmarks of `nextQuery`, and gives the verdicts that they settle. */
  learn(at: Stage, pages: readonly (HistoryPage | null)[]): Judged[] {
    return this.#waiting[at].splice(0, pages.length).flatMap((earlier, index) => {
      const page = pages[index];
      if (!page) {
        // One that keeps failing gets no verdict, and so is left for the next run.
        if (earlier.failures < MOST_RETRIES)
          this.#waiting[at].push({ ...earlier, failures: earlier.failures + 1 });
        return [];
      }
      const candidate = withPage(earlier, page);
      const canReadOn =
        candidate.cursor !== null && candidate.times.length < DEPTH && candidate.pages < MOST_PAGES;
      const next = at === 'times' ? afterTimes(candidate, canReadOn) : afterDecisions(candidate, canReadOn);
      if (typeof next === 'object') return { wallet: candidate.wallet, ...next };
      if (next === 'read-on') this.#waiting[at].unshift(candidate);
      else this.#waiting.decisions.push(unread(candidate.wallet));
      return [];
    });
  }
}

function afterTimes({ times, cursor }: Candidate, canReadOn: boolean): Vetting | 'read-on' | 'promote' {
  const signs = timingEvidence(times);
  if (signs.length > 0) return { verdict: 'bot', reasons: signs, score: 0 };
  // Until a few nights are in view, more times say more than details would, and cost a quarter as much.
  if (canReadOn && spanOf(times) < 3 * DAY) return 'read-on';
  const history = longHistory(times);
  const isNewcomer = cursor === null && times.length < 40 && !history.holds;
  return isNewcomer ? { verdict: 'unsure', reasons: [history.evidence], score: 0 } : 'promote';
}

/** One page is enough to reject a wallet. To pass, it is read to the full depth. */
function afterDecisions({ steps }: Candidate, canReadOn: boolean): Vetting | 'read-on' {
  const vetting = vet(steps);
  return vetting.verdict !== 'bot' && canReadOn ? 'read-on' : vetting;
}

function unread(wallet: string): Candidate {
  return { wallet, cursor: null, pages: 0, failures: 0, times: [], steps: [] };
}

function withPage({ wallet, pages, times, steps }: Candidate, page: HistoryPage): Candidate {
  return {
    wallet,
    cursor: page.earlier,
    pages: pages + 1,
    failures: 0,
    times: [...page.times, ...times],
    steps: [...page.steps, ...steps],
  };
}
