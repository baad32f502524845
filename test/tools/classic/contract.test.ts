import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startDemo } from '../../support/server.ts';

const ANNOTATIONS = {
  // destructiveHint has no meaning beside readOnlyHint.
  R: { readOnlyHint: true },
  W: { readOnlyHint: false, destructiveHint: false },
  D: { readOnlyHint: false, destructiveHint: true },
};

const CONTRACT = readFileSync(new URL('contract.txt', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => line.startsWith('sap_'))
  .map((line) => {
    const [name, tag, ...parameters] = line.split(' ');
    return { name, annotations: ANNOTATIONS[tag], parameters: parameters.map(parameterOf) };
  });

function parameterOf(text: string) {
  const [, name, type, choices, fallback] = /^(\w+):(\w+)(?:\((.*)\))?(?:=(.*))?$/.exec(text);
  return {
    name,
    types: fallback === 'null' ? [type, 'null'] : [type],
    required: fallback === undefined,
    default: fallback && JSON.parse(fallback),
    // Later releases added keys.
    choices: choices && expect.arrayContaining(choices.split('|')),
  };
}

function listedParameter({ properties, required = [] }, name: string) {
  const schema = properties[name] ?? {};
  return {
    name,
    types: (schema.anyOf ?? [schema]).flatMap(({ type }) => type),
    required: required.includes(name),
    default: schema.default,
    choices: schema.enum ?? schema.items?.enum,
  };
}

test('the classic tools have the names, parameters and annotations of mcp-sap-gui', async () => {
  const { tools } = await (await startDemo({ flags: ['--tools', 'classic'] })).client.listTools();
  expect(CONTRACT).toHaveLength(62);
  expect.soft(tools.map(({ name }) => name).toSorted()).toEqual(CONTRACT.map(({ name }) => name).toSorted());
  for (const { name, annotations, inputSchema } of tools) {
    const wanted = CONTRACT.find((tool) => tool.name === name);
    // A parameter of our own may not be required.
    const names = new Set([...(wanted?.parameters ?? []).map(({ name }) => name), ...(inputSchema.required ?? [])]);
    const parameters = [...names].map((name) => listedParameter(inputSchema, name));
    expect.soft({ name, annotations, parameters }).toEqual(wanted);
  }
});
