import type { Operation, Params, Method, TreeNode, Value } from './protocol.ts';

export const MASK = '***';

/** Whether an element ID or a field name is that of a password or the like. Only the last part of an ID counts. */
export function isSecret(idOrName: string): boolean {
  const last = idOrName.slice(idOrName.lastIndexOf('/') + 1);
  return /(^|\/)pwd/i.test(idOrName) || /password|passwd|pwd|bcode|secret|token/i.test(last);
}

/** The request without the secrets that it writes or asserts. */
export function maskParams(params: Params[Method]): Params[Method] {
  if (!('operations' in params)) return params;
  const operations = params.operations.map((operation): Operation => {
    if (!touchesSecret(operation, params.operations)) return operation;
    if (operation.op === 'set') return { ...operation, value: MASK };
    return operation.op === 'assert' ? { ...operation, equals: MASK } : operation;
  });
  return { ...params, operations };
}

/** The answer without the secrets that it read. */
export function maskResult(params: Params[Method], result: unknown): unknown {
  if ('properties' in params) {
    const tree = result as { root: TreeNode };
    return { ...tree, root: maskNode(tree.root) };
  }
  if (!('operations' in params)) return result;
  const run = result as { values: Value[] };
  const values = run.values.map((value, index) =>
    typeof value === 'string' && value && touchesSecret(params.operations[index], params.operations) ? MASK : value,
  );
  return { ...run, values };
}

function touchesSecret(operation: Operation | undefined, batch: Operation[]): boolean {
  if (!operation || !/^(displayed)?text$/i.test(operation.member)) return false;
  const origin = typeof operation.on === 'number' ? batch[operation.on] : undefined;
  const names = [
    operation.on,
    ...(operation.via ?? []).flat(),
    ...(origin && 'args' in origin ? (origin.args ?? []) : []),
  ];
  return names.some((name) => typeof name === 'string' && isSecret(name));
}

function maskNode({ properties, children }: TreeNode): TreeNode {
  const hidden = properties.Text && (properties.Type ?? 'Field').endsWith('Field') && isSecret(properties.Id ?? '');
  return {
    properties: hidden ? { ...properties, Text: MASK } : properties,
    ...(children && { children: children.map(maskNode) }),
  };
}
