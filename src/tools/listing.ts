import { z } from 'zod';
import type { Tool, Toolset } from './tool.ts';

/** A tool as `tools/list` gives it. The build works these out, so that starting the server need not. */
export interface Listing {
  toolsets: Toolset[];
  definition: {
    name: string;
    description: string;
    inputSchema: { type: 'object' };
    annotations: { readOnlyHint: boolean; destructiveHint?: boolean };
  };
}

export function listingOf({ name, toolsets, description, effect, input }: Tool): Listing {
  const schema = z.toJSONSchema(input, { io: 'input', override: dropNoise });
  delete schema.$schema;
  delete schema.additionalProperties;
  const annotations =
    effect === 'reads' ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: effect === 'destroys' };
  return { toolsets, definition: { name, description, inputSchema: { ...schema, type: 'object' }, annotations } };
}

/** What zod spells out and every reader assumes costs tokens in each conversation. */
function dropNoise({ jsonSchema: schema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  delete schema.propertyNames;
  if (JSON.stringify(schema.additionalProperties) === '{}') delete schema.additionalProperties;
}
