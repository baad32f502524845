import { Code, ComError } from '../../../bridge/errors.ts';
import { raise } from '../automation/errors.ts';
import type { Variant } from '../automation/members.ts';
import { Element } from './element.ts';
import type { Session } from './session.ts';

interface Node {
  properties: Record<string, string>;
  children?: Node[];
}

function valueOf(element: Element, name: string): string {
  const member = element.comClass.find(name);
  if (!member || member.changes || member.signature !== '') return '';
  try {
    const value = member.get(element);
    if (value instanceof Element && name.endsWith('Label')) return valueOf(value, 'Id');
    return typeof value === 'object' || value === undefined ? '' : String(value);
  } catch (error) {
    if (error instanceof ComError) return '';
    throw error;
  }
}

function describe(element: Element, names: string[]): Node {
  const properties: Node['properties'] = {};
  for (const name of names) properties[name] = valueOf(element, name);
  const children = element.children.map((child) => describe(child, names));
  return children.length > 0 ? { properties, children } : { properties };
}

export function objectTree(session: Session, id: string, wanted: Variant = ['Id']): string {
  const names = Array.isArray(wanted) ? wanted : raise(Code.typeMismatch);
  if (session.dialog.options.release === '8.00' && names.some((name) => name.toLowerCase() === 'selected')) {
    session.connection.engine.crash();
    raise(Code.callFailed);
  }
  const roots = id === '' ? session.windows : [session.find(id) ?? raise(Code.notFoundById)];
  return JSON.stringify({ children: roots.map((root) => describe(root, names)) }).replaceAll('/', '\\/');
}
