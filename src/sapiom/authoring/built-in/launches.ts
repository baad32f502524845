import * as tools from './tools.ts';

export interface Launch {
  signal: string;
  /** What the handle calls its correlation id. */
  id: string;
  /** The capabilities whose stub also serves this launch, best first. */
  like: string[];
  /** The resumed step's input, where that is not the result itself. */
  payload?: (result: tools.Untyped) => object;
}

const outputsOf = (files: tools.Untyped[]): object[] =>
  files.map(({ fileId, downloadUrl, downloadUrlExpiresAt, storageError }) => ({
    fileId,
    downloadUrl,
    downloadUrlExpiresAt,
    storageError,
  }));

/** Capabilities that return a handle to pause on. */
export const LAUNCHES: Record<string, Launch> = {
  'models.launch': { signal: tools.MODEL_RUN_RESULT_SIGNAL, id: 'runId', like: ['models.run'] },
  'models.coding.launch': {
    signal: tools.CODING_RESULT_SIGNAL,
    id: 'runId',
    like: ['models.coding.run'],
    payload: ({ sandbox, ...result }) => ({
      ...result,
      executionEnvironment: { type: tools.EXECUTION_ENVIRONMENT_BLAXEL_SANDBOX, id: sandbox.name },
    }),
  },
  'agents.launch': { signal: tools.AGENTS_RESULT_SIGNAL, id: 'executionId', like: ['agents.run'] },
  'llm.submit': { signal: tools.LLM_ROUTE_RESULT_SIGNAL, id: 'executionId', like: [] },
  'llm.createSession': { signal: tools.LLM_SESSION_READY_SIGNAL, id: 'sessionId', like: [] },
  'contentGeneration.images.launch': {
    signal: tools.IMAGE_RESULT_SIGNAL,
    id: 'requestId',
    like: ['contentGeneration.images.create', 'contentGeneration.images.run'],
    payload: ({ images, ...result }) => ({ outputs: outputsOf(images ?? []), ...result }),
  },
  'contentGeneration.video.launch': {
    signal: tools.VIDEO_RESULT_SIGNAL,
    id: 'requestId',
    like: ['contentGeneration.video.create', 'contentGeneration.video.run'],
    payload: ({ video, ...result }) => ({ outputs: outputsOf(video ? [video] : []), ...result }),
  },
};
