import type { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

/** A parameter of a tool, for people and models to read. */
export interface Parameter {
  name: string;
  /** Written as in TypeScript. */
  type: string;
  required: boolean;
  /** The default, as JSON. */
  fallback?: string;
  description?: string;
}

export function parametersOf({ properties = {}, required = [] }: Schema): Parameter[] {
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    type: typeOf(schema),
    required: required.includes(name),
    ...(typeof schema === 'object' && { fallback: JSON.stringify(schema.default), description: schema.description }),
  }));
}

function typeOf(schema: Schema | boolean | undefined): string {
  return alternatives(schema).join(' | ');
}

function alternatives(schema: Schema | boolean | undefined): string[] {
  if (typeof schema !== 'object') return ['any'];
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (values) return values.map((value) => JSON.stringify(value));
  const union = schema.anyOf ?? schema.oneOf;
  if (union) return [...new Set(union.flatMap(alternatives))];
  return [schema.type ?? 'any'].flat().map((type) => {
    if (type === 'array') return arrayType(schema);
    return type === 'object' ? objectType(schema) : type;
  });
}

function arrayType({ items, prefixItems }: Schema): string {
  if (prefixItems) return `[${prefixItems.map(typeOf).join(', ')}]`;
  const types = [items].flat().flatMap(alternatives);
  return types.length > 1 ? `(${types.join(' | ')})[]` : `${types[0]}[]`;
}

function objectType(schema: Schema): string {
  const members = parametersOf(schema).map(({ name, type, required }) => `${name}${required ? '' : '?'}: ${type}`);
  if (schema.additionalProperties) members.push(`[key]: ${typeOf(schema.additionalProperties)}`);
  return members.length > 0 ? `{${members.join(', ')}}` : 'object';
}
