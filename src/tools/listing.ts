import { z } from 'zod';
import type { Access, Tool } from './tool.ts';
import type { Toolset } from './toolsets.ts';

/** A tool as `tools/list` gives it. The build works these out, so that starting the server need not. */
export interface Listing {
  toolsets: Toolset[];
  access: Access;
  definition: {
    name: string;
    description: string;
    inputSchema: { type: 'object' };
    annotations: { readOnlyHint: boolean; destructiveHint?: boolean };
    _meta?: Record<string, unknown>;
  };
}

export function listingOf({ name, toolsets, description, access, annotations: own, meta, input }: Tool): Listing {
  const schema = z.toJSONSchema(input, { io: 'input', override: dropNoise });
  delete schema.$schema;
  delete schema.additionalProperties;
  const hints = { readOnlyHint: access === 'read', destructiveHint: false, ...own };
  // The protocol gives destructiveHint no meaning beside readOnlyHint.
  const annotations = hints.readOnlyHint ? { readOnlyHint: true } : hints;
  return {
    toolsets,
    access,
    definition: { name, description, inputSchema: { ...schema, type: 'object' }, annotations, _meta: meta },
  };
}

/** What zod spells out and every reader assumes costs tokens in each conversation. */
function dropNoise({ jsonSchema: schema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  delete schema.propertyNames;
  if (JSON.stringify(schema.additionalProperties) === '{}') delete schema.additionalProperties;
}
