import type { ServerContext } from '@modelcontextprotocol/server';
import type { Progress } from '../work/operation.ts';

const LEAST_INTERVAL_MS = 200;

/** Passes progress on to a client that asked for it. The protocol wants each figure higher than the last. */
export function progressSender({ mcpReq }: ServerContext): (progress: Progress) => void {
  const progressToken = mcpReq._meta?.progressToken;
  let last = { at: Number.NEGATIVE_INFINITY, progress: -1 };
  return ({ done, total, what }) => {
    if (progressToken === undefined || performance.now() - last.at < LEAST_INTERVAL_MS) return;
    const progress = Math.max(done, last.progress + 1);
    last = { at: performance.now(), progress };
    const params = {
      progressToken,
      progress,
      total: Math.max(total, progress),
      message: `${done} of ${total} ${what}`,
    };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
}
