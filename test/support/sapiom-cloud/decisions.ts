import { z } from 'zod';
import type { Router } from './router.ts';

const question = z.strictObject({
  type: z.literal('choice'),
  instructions: z.looseObject({ task: z.string() }),
  criteria: z.record(z.string(), z.string()),
});
const evaluation = z.strictObject({
  model: z.literal('jev-1.13.0'),
  state: z.string(),
  questions: z.record(z.string(), question).refine((all) => Object.keys(all).length <= 64, 'at most 64 questions'),
});

/** The model behind the map's labels. It always chooses the option at `position`, with probability `p`. */
export function decisions(router: Router) {
  const state = { position: 0, p: 0.916 };
  router.on('POST /v1/capabilities/decisions.evaluate', { body: evaluation }, ({ body }) => {
    const answers = Object.entries(evaluation.parse(body).questions).map(([key, { criteria }]) => {
      const options = Object.keys(criteria);
      const choice = options[state.position];
      const share = (option: string) => (option === choice ? state.p : (1 - state.p) / (options.length - 1));
      return [key, { choice, probabilities: Object.fromEntries(options.map((option) => [option, share(option)])) }];
    });
    return { answers: Object.fromEntries(answers), cost: { estimateUsd: 0.001 } };
  });
  return state;
}
