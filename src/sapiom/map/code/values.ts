import type * as t from '@babel/types';
import type { Env } from '../settings.ts';
import { type Definition, definitionsOf, type Local } from './modules.ts';
import type { Code } from './reach.ts';
import { bindingOf, dottedName, isCallOf, type Keys } from './scope.ts';
import { type Call, fileOf, parentOf, type Sources } from './source.ts';
import { bare, chainOf, closest, contains, isCall, isMember, keyOf, literalOf } from './syntax.ts';

/** How many names and environment variables may lie between an expression and its text. */
const DEEPEST = 6;
/** Collections of collections multiply. */
const MOST_LOOKUPS = 20_000;

/** One thing that an expression may be. Without `text`, it is only known at run time. */
export interface Value {
  text?: string;
  /** `default`: a caller may pass another. `guess`: the only argument of some call. */
  doubt?: 'default' | 'guess';
  /** The call that passed it to the function that uses it. */
  passedBy?: Call;
}

interface Trail {
  depth: number;
  passedBy?: Call;
}

const unknown = ({ passedBy }: Trail): Value[] => [{ passedBy }];
const isKnown = ({ text }: Value): boolean => text !== undefined;

/** Works out, without running anything, which strings an expression in an agent's code can be. */
export class Values {
  private lookups = 0;

  constructor(
    private readonly sources: Sources,
    private readonly code: Code,
    private readonly env: Env,
  ) {}

  /** The values of `node.keys`. */
  of(node: t.Node | undefined, ...keys: string[]): Value[] {
    this.lookups = 0;
    return this.resolve(node, keys, { depth: 0 });
  }

  /** The one value that it certainly has. */
  fixed(node: t.Node | undefined, ...keys: string[]): string | undefined {
    return certain(this.of(node, ...keys));
  }

  private resolve(expression: t.Node | null | undefined, keys: Keys, trail: Trail): Value[] {
    if (!expression || trail.depth > DEEPEST || ++this.lookups > MOST_LOOKUPS) return unknown(trail);
    const node = bare(expression);
    const text = literalOf(node);
    if (text !== undefined) return keys.length === 0 ? [{ text, passedBy: trail.passedBy }] : unknown(trail);
    if (isMember(node)) {
      const key = keyOf(node) ?? certain(this.resolve(node.property, [], trail));
      return this.resolve(node.object, [key, ...keys], trail);
    }
    if (isCall(node)) return this.ofCall(node, keys, trail);
    if (node.type === 'Identifier') return this.ofName(node, keys, trail);
    if (keys.length === 0) return unknown(trail);
    if (node.type === 'ObjectExpression') return this.inObject(node, keys, trail);
    return node.type === 'ArrayExpression' ? this.inArray(node, keys, trail) : unknown(trail);
  }

  private ofCall(call: Call, keys: Keys, trail: Trail): Value[] {
    const [argument, ...others] = call.arguments;
    if (dottedName(call.callee) === 'Object.freeze' || isCallOf(call, 'defineAgent')) {
      return this.resolve(argument, keys, trail);
    }
    const text = argument && others.length === 0 && keys.length === 0 ? literalOf(bare(argument)) : undefined;
    return [{ text, doubt: 'guess', passedBy: trail.passedBy }];
  }

  private inObject({ properties }: t.ObjectExpression, keys: Keys, trail: Trail): Value[] {
    const [key, ...rest] = keys;
    const valuesOf = (property: (typeof properties)[number]): Value[] => {
      if (property.type === 'SpreadElement') return this.resolve(property.argument, keys, trail);
      return this.resolve(property.type === 'ObjectProperty' ? property.value : undefined, rest, trail);
    };
    if (key === undefined) return orUnknown(properties.flatMap(valuesOf), trail);
    for (const property of properties.toReversed()) {
      if (property.type === 'SpreadElement') {
        const spread = valuesOf(property);
        if (spread.some(isKnown)) return spread;
      } else if (key === (keyOf(property) ?? certain(this.resolve(property.key, [], trail)))) return valuesOf(property);
    }
    return unknown(trail);
  }

  private inArray({ elements }: t.ArrayExpression, [key, ...rest]: Keys, trail: Trail): Value[] {
    if (key !== undefined) {
      const shifted = elements.slice(0, Number(key)).some((element) => element?.type === 'SpreadElement');
      return this.resolve(shifted ? undefined : elements[Number(key)], rest, trail);
    }
    const values = elements.flatMap((element) =>
      element?.type === 'SpreadElement'
        ? this.resolve(element.argument, [undefined, ...rest], trail)
        : this.resolve(element, rest, trail),
    );
    return orUnknown(values, trail);
  }

  private ofName(name: t.Identifier, keys: Keys, trail: Trail): Value[] {
    const isEnv = keys.length === 2 && /^(node:)?process(\.default)?\.env$/.test(`${dottedName(name)}.${keys[0]}`);
    const values = isEnv
      ? this.env.filter(([key]) => key === keys[1]).map(([, text]) => ({ text, passedBy: trail.passedBy }))
      : definitionsOf(this.sources, name, keys).flatMap((definition) =>
          this.ofDefinition(definition, name, { ...trail, depth: trail.depth + 1 }),
        );
    return orUnknown(values, trail);
  }

  private ofDefinition({ binding, keys: wanted }: Definition, use: t.Node, trail: Trail): Value[] {
    if (isAssigned(binding, wanted)) return unknown(trail);
    const keys = [...binding.keys, ...wanted];
    const { node } = binding;
    if (binding.kind === 'parameter') {
      const passed = trail.passedBy ? [] : this.passedTo(binding, keys, trail);
      const field = keys.at(-1);
      const fallback = passed.some(isKnown) || field === undefined ? undefined : this.defaultOf(field, use, trail);
      if (fallback !== undefined) return [{ text: fallback, doubt: 'default', passedBy: trail.passedBy }];
      return orUnknown(passed, trail);
    }
    if (node.type !== 'TSEnumDeclaration') {
      return this.resolve(node.type === 'VariableDeclarator' ? node.init : node, keys, trail);
    }
    const members = node.members.filter(({ id }) => [undefined, 'name' in id ? id.name : id.value].includes(keys[0]));
    return keys.length === 1 ? members.flatMap(({ initializer }) => this.resolve(initializer, [], trail)) : [];
  }

  /** What the callers of a named function pass for one of its parameters. */
  private passedTo({ node, position }: Extract<Local, { kind: 'parameter' }>, keys: Keys, trail: Trail): Value[] {
    const parent = parentOf(node);
    const holder = parent?.type === 'VariableDeclarator' ? parent : node;
    if (holder.type !== 'VariableDeclarator' && holder.type !== 'FunctionDeclaration') return [];
    const callers = this.code.calls.filter(({ callee }) => {
      const { root, keys } = chainOf(callee);
      const definitions = root.type === 'Identifier' ? definitionsOf(this.sources, root, keys) : [];
      return definitions.some(
        ({ binding, keys }) => binding.kind === 'declared' && binding.node === holder && !keys[0],
      );
    });
    const parameter = node.params[position];
    const omitted = parameter?.type === 'AssignmentPattern' ? parameter.right : undefined;
    return callers.flatMap((call) => {
      const shifted = call.arguments.slice(0, position).some(({ type }) => type === 'SpreadElement');
      const argument = shifted ? undefined : (call.arguments[position] ?? omitted);
      return this.resolve(argument, keys, { ...trail, passedBy: call });
    });
  }

  /** The zod `.default(…)` of a field in the same file. The schema of the step that uses it goes first. */
  private defaultOf(field: string, use: t.Node, trail: Trail): string | undefined {
    const fields = fileOf(use).properties.filter((property) => keyOf(property) === field && defaultIn(property.value));
    const schema = inputSchemaAround(use);
    const own = fields.filter((property) => schema && contains(schema, property));
    return certain((own.length > 0 ? own : fields).flatMap(({ value }) => this.resolve(defaultIn(value), [], trail)));
  }
}

export function stepAround(node: t.Node): Call | undefined {
  const step = closest(node, (outer) => isCall(outer) && isCallOf(outer, 'defineStep'));
  return step && isCall(step) ? step : undefined;
}

function inputSchemaAround(node: t.Node): t.Node | undefined {
  const spec = stepAround(node)?.arguments[0];
  const schema = fileOf(node).properties.find(
    (each) => parentOf(each) === spec && keyOf(each) === 'inputSchema',
  )?.value;
  const binding = schema?.type === 'Identifier' ? bindingOf(schema) : undefined;
  return binding?.kind === 'declared' ? binding.node : schema;
}

function defaultIn(schema: t.Node): t.Node | undefined {
  if (!isCall(schema) || !isMember(schema.callee)) return undefined;
  return keyOf(schema.callee) === 'default' ? schema.arguments[0] : defaultIn(schema.callee.object);
}

/** Whether some assignment replaces the value at `keys`, or something that holds it. */
function isAssigned(binding: Local, keys: Keys): boolean {
  return fileOf(binding.node).assigned.some((left) => {
    const { root, keys: written } = chainOf(left);
    const overlaps = written.every((key, index) => key === undefined || (keys[index] ?? key) === key);
    return root.type === 'Identifier' && written.length <= keys.length && overlaps && bindingOf(root) === binding;
  });
}

function certain(values: Value[]): string | undefined {
  const text = values[0]?.text;
  return values.every((value) => value.text === text && !value.doubt) ? text : undefined;
}

function orUnknown(values: Value[], trail: Trail): Value[] {
  return values.length > 0 ? values : unknown(trail);
}
