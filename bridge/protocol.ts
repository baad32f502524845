// The whole contract between the server and the sidecar: JSON-RPC with Content-Length framing and named parameters.
// A request that fails as a whole is a JSON-RPC error whose code is one of errors.ts.
import { z } from 'zod';

export type Scalar = string | number | boolean;

/** A session, or without `session` the engine's GuiApplication. Each target has a thread of its own. */
export interface Target {
  /** The display name in the Running Object Table. */
  engine: string;
  session?: { systemSessionId: string; number: number };
}

/** A string array goes to COM as a SAFEARRAY; `{ result }` is the object that an earlier operation returned. */
export type Argument = Scalar | string[] | { result: number };

/** One link of a member chain: a property's name, or a member with its arguments. */
export type Link = string | [member: string, ...args: Scalar[]];

interface Member {
  /** An element ID, found anew with `FindById`; the index of an earlier operation's object; or else the target. */
  on?: string | number;
  /** Members to follow from there, each of which returns an object. */
  via?: Link[];
  member: string;
}

/** Reads a property or calls a method that changes nothing. Its failure does not stop the batch. */
export interface Get extends Member {
  op: 'get';
  args?: Argument[];
  /**
   * In place of `args`: one list for each argument position. The member is called for every combination, the last
   * position varying fastest, and the value is the list of answers. `[[0, 1], ['A', 'B']]` is 0A, 0B, 1A, 1B.
   */
  each?: Scalar[][];
  /**
   * The member returns a collection (null counts as empty): read it with `Count` and `ElementAt`. `[]` gives the
   * elements themselves; names give, for each element, the list of those properties. May be combined with `each`.
   */
  items?: string[];
}

export interface Put extends Member {
  op: 'set';
  value: Argument;
}

/** Calls a method that may change something. */
export interface Call extends Member {
  op: 'call';
  args?: Argument[];
}

/** Reads like `get`, and stops the batch unless the answer is strictly equal. */
export interface Assert extends Member {
  op: 'assert';
  args?: Scalar[];
  equals: Scalar;
}

export type Operation = Get | Put | Call | Assert;

const failure = z.object({ code: z.number(), message: z.string() });
export type Failure = z.infer<typeof failure>;

/**
 * `{ object: true }` stands for a COM object, which lives until the batch ends. `{ error }` is a failed operation, or
 * one failed answer inside a list; an operation `on` a failed one repeats its error. Bytes are a base64 string.
 */
export type Value = Scalar | null | { object: true } | { error: Failure } | Value[];

/** Values and tree nodes come by the thousand, so they are checked in place where zod would copy each. */
function isValue(value: unknown): value is Value {
  if (Array.isArray(value)) return value.every(isValue);
  if (isRecord(value)) return value.object === true || failure.safeParse(value.error).success;
  return value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What `tree` accepts. `Selected` is absent because asking `GetObjectTree` for it can end SAP GUI 8.00. */
export const TREE_PROPERTIES = [
  'Id',
  'Type',
  'TypeAsNumber',
  'SubType',
  'Name',
  'Text',
  'Key',
  'Value',
  'Changeable',
  'Modified',
  'Tooltip',
  'DefaultTooltip',
  'IconName',
  'AccText',
  'AccTooltip',
  'AccTextOnRequest',
  'ColorIndex',
  'Left',
  'Top',
  'ScreenLeft',
  'ScreenTop',
  'Width',
  'Height',
  'MessageType',
  'IsSymbolFont',
  'ContainerType',
] as const;
export type TreeProperty = (typeof TREE_PROPERTIES)[number];

/** As `GetObjectTree` has it: every value a string, `""` where the type lacks the property, no empty `children`. */
export interface TreeNode {
  properties: Partial<Record<TreeProperty, string>>;
  children?: TreeNode[];
}

function isTreeNode(node: unknown): node is TreeNode {
  if (!isRecord(node) || !isRecord(node.properties)) return false;
  const { properties, children = [] } = node;
  const hasStrings = Object.values(properties).every((value) => typeof value === 'string');
  return hasStrings && Array.isArray(children) && children.every(isTreeNode);
}

const session = z.object({
  /** `/app/con[0]/ses[0]`. Empty if even that could not be read. */
  id: z.string(),
  /** A busy session is not asked anything else, since every other call would block. */
  busy: z.boolean(),
  info: z
    .object({
      systemSessionId: z.string(),
      number: z.number(),
      system: z.string(),
      systemNumber: z.number(),
      client: z.string(),
      user: z.string(),
      language: z.string(),
      transaction: z.string(),
      program: z.string(),
      screen: z.number(),
      readOnly: z.boolean(),
      /** Of the active window. */
      title: z.string(),
    })
    .optional(),
  error: failure.optional(),
});

const engine = z.object({
  name: z.string(),
  /** `major` is 7600, 8000, 8100. Absent, with `error` set, when the entry gives no scripting engine. */
  version: z.object({ major: z.number(), patch: z.number() }).optional(),
  connections: z.array(
    z.object({ id: z.string(), description: z.string(), disabledByServer: z.boolean(), sessions: z.array(session) }),
  ),
  error: failure.optional(),
});
export type Engine = z.infer<typeof engine>;

/** `machine`: set for the whole computer, which the user cannot override. */
const setting = z.object({ on: z.boolean(), machine: z.boolean() }).optional();

/** What Windows knows of why SAP GUI may be out of reach. Only the sidecar has it. */
const host = z.object({
  /** Whether the sidecar runs as administrator. */
  elevated: z.boolean(),
  /** SAP GUI's processes on this desktop. Null where Windows refuses to say. */
  programs: z.array(z.object({ name: z.string(), elevated: z.boolean().nullable() })),
  settings: z.object({ UserScripting: setting, WarnOnAttach: setting, WarnOnConnection: setting }),
});
export type Host = z.infer<typeof host>;

export interface Params {
  /** `SAPGUI` first, then each `SAPGUISERVER-<hex pid>` by name; plain `SAPGUISERVER` only if there is none of those. */
  discover: { host?: boolean };
  /** Cancelling the request (`$/cancelRequest`) stops it before its next operation. */
  run: { target: Target; operations: Operation[] };
  /** `root` defaults to the active window. `walk` forbids `GetObjectTree`. */
  tree: { target: Target; root?: string; properties: TreeProperty[]; walk?: boolean };
  /** `window` defaults to the active window. A minimised window is error 635. */
  capture: { target: Target; window?: string };
}
export type Method = keyof Params;

export const results = {
  discover: z.object({ engines: z.array(engine), host: host.optional() }),
  /**
   * One value for each operation that ran; `set` gives null. With `stopped`, the last one is the failed `set` or
   * `call`, or what the failed `assert` read.
   */
  run: z.object({ values: z.array(z.custom<Value>(isValue)), stopped: z.boolean() }),
  tree: z.object({ root: z.custom<TreeNode>(isTreeNode), walked: z.boolean() }),
  capture: z.object({ png: z.string(), method: z.enum(['hardcopy', 'printwindow']) }),
} satisfies Record<Method, z.ZodType>;
export type Result<M extends Method> = z.infer<(typeof results)[M]>;

/**
 * Anything that answers the protocol: the sidecar, the simulator or a recording. It rejects with `ComError` or
 * `LinkError`, and applies no deadline. After a crash or `close`, the next request starts it afresh.
 */
export interface Channel {
  request<M extends Method>(method: M, params: Params[M], signal?: AbortSignal): Promise<unknown>;
  close(): Promise<void>;
}

export function isError(answer: Value | undefined): answer is { error: Failure } {
  return typeof answer === 'object' && answer !== null && 'error' in answer;
}

/** Whether a request can change something, and so must never be repeated. */
export function writes(params: Params[Method]): boolean {
  return 'operations' in params && params.operations.some(({ op }) => op === 'set' || op === 'call');
}
