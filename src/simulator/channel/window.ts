// The two requests that read a window: `tree` and `capture`.
import { Code, ComError } from '../../../bridge/errors.ts';
import { type Params, type Result, TREE_PROPERTIES, type TreeNode } from '../../../bridge/protocol.ts';
import { raise } from '../automation/errors.ts';
import type { ComObject } from '../com.ts';
import { type Caller, failureOf } from './caller.ts';

const PNG = 2;

/** A declared member can still raise one of SAP's errors. COM's own, which are negative, mean the screen is gone. */
function tolerate<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (failureOf(error).code < 0) throw error;
    return fallback;
  };
}

async function walk(caller: Caller, element: ComObject, names: Params['tree']['properties']): Promise<TreeNode> {
  const properties: TreeNode['properties'] = {};
  const read = async (name: string): Promise<string> =>
    element.has(name) ? caller.text(element, name).catch(tolerate('')) : '';
  // The sidecar needs the type in any case, to share DISPIDs among elements.
  const type = await read('Type');
  for (const name of names) properties[name] = name === 'Type' ? type : await read(name);
  const children: TreeNode[] = [];
  for (const child of element.has('Children') ? await caller.children(element).catch(tolerate([])) : []) {
    children.push(await walk(caller, child, names));
  }
  return children.length > 0 ? { properties, children } : { properties };
}

export async function assertIdle(caller: Caller, session: ComObject): Promise<void> {
  if (await caller.get(session, 'Busy')) raise(Code.retryLater);
}

function find(caller: Caller, session: ComObject, id: string | undefined): Promise<ComObject> {
  return id === undefined ? caller.object(session, 'ActiveWindow') : caller.object(session, 'FindById', id);
}

export async function tree(
  caller: Caller,
  session: ComObject,
  { root, properties, walk: mustWalk }: Params['tree'],
): Promise<Result<'tree'>> {
  const forbidden = properties.find((name) => !TREE_PROPERTIES.includes(name));
  if (forbidden !== undefined) throw new ComError(Code.invalidArgument, `${forbidden} is not a tree property.`);
  await assertIdle(caller, session);
  if (mustWalk || !session.has('GetObjectTree')) {
    return { root: await walk(caller, await find(caller, session, root), properties), walked: true };
  }
  const id = root ?? (await caller.text(await find(caller, session, root), 'Id'));
  const json = await caller.get(session, 'GetObjectTree', id, properties);
  return { root: (JSON.parse(json as string) as { children: [TreeNode] }).children[0], walked: false };
}

export async function capture(caller: Caller, session: ComObject, id: string | undefined): Promise<Result<'capture'>> {
  await assertIdle(caller, session);
  const window = await find(caller, session, id);
  // The sidecar asks Windows about the handle. Here there is only SAP's word.
  await caller.get(window, 'Handle');
  if (await caller.get(window, 'Iconic')) throw new ComError(Code.imageNotSaved, 'The window is minimised.');
  const bytes = await caller.get(window, 'HardCopyToMemory', PNG);
  return { png: Buffer.from(bytes as Uint8Array).toString('base64'), method: 'hardcopy' };
}
