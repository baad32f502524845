import type { Work } from '../work/operation.ts';

/** The work of one row within a run: its questions go to `ask`, and the run alone reports progress. */
export function within(work: Work, ask: Work['ask']): Work {
  const { title, signal, typed } = work;
  return {
    title,
    signal,
    typed,
    ask,
    progress: () => {},
    get doing() {
      return work.doing;
    },
    set doing(action) {
      work.doing = action;
    },
  };
}
