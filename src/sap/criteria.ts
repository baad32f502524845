import { isGeneralPopup, isSelectingProgram } from '../guard/standard.ts';
import { lookupBy } from './screen/lookup.ts';
import { type Element, fieldValue, isField, type Screen } from './screen/model.ts';

export interface Criterion {
  name: string;
  label: string;
  value: string;
}

export function isSelectionScreen({ level, number, elements }: Screen): boolean {
  return level === 0 && (number === 1000 || elements.some(({ name }) => name.endsWith('-VALU_PUSH')));
}

/** A selection screen, also as a popup, or a dynpro that does the work of one, as in SM37. */
export function asksForCriteria(screen: Screen): boolean {
  const { elements, level, program } = screen;
  if (isSelectingProgram(program) || (level > 0 && isGeneralPopup(`${program}:${screen.number}`))) return false;
  if (isSelectionScreen({ ...screen, level: 0 })) return true;
  const executes = elements.some(({ id, icon }) => id.endsWith('/btn[8]') && icon === 'B_EXEC');
  return executes && !elements.some(({ kind }) => kind === 'grid' || kind === 'list');
}

export function restrictsValueHelp({ elements }: Screen): boolean {
  return elements.some(({ name }) => name === 'DDSHF4CTRL-MAXRECORDS');
}

/** The lower or upper limit of the select-option that `field` belongs to. */
export function limitOf(screen: Screen, field: Element, limit: 'LOW' | 'HIGH'): Element | undefined {
  const option = /^(.*)-(LOW|HIGH)$/.exec(field.name)?.[1];
  return option ? beside(screen, field, `${option}-${limit}`) : undefined;
}

/** One of the buttons that SAP generates beside a select-option's lower limit. */
export function selectionButton(screen: Screen, low: Element, kind: 'VALU' | 'OPTI'): Element | undefined {
  return beside(screen, low, `%_${low.name.replace(/-(LOW|HIGH)$/, '')}_%_APP_%-${kind}_PUSH`);
}

const named = lookupBy(({ name, cell }) => (cell ? [] : [name]));

function beside(screen: Screen, field: Element, name: string): Element | undefined {
  return named(screen, name).find(({ parent }) => parent === field.parent);
}

/** What a select-option holds beyond what its two fields show: an operator, or further values. */
export function hiddenSelection(screen: Screen, field: Element): string | undefined {
  if (!field.name.endsWith('-LOW')) return undefined;
  const option = selectionButton(screen, field, 'OPTI');
  // SAP lights this icon when there are further values.
  const more = selectionButton(screen, field, 'VALU')?.icon === 'BGMORE';
  return (
    [option?.icon && (option.tooltip || option.icon), more && 'more values in its multiple selection']
      .filter(Boolean)
      .join(', ') || undefined
  );
}

/**
 * Everything that is filled in or ticked, whoever did it: SAP remembers much from the last run. `selections` has whole
 * select-options in words, by their lower limit's name.
 */
export function criteriaOf(screen: Screen, selections: ReadonlyMap<string, string>): Criterion[] {
  return screen.elements.flatMap((field) => {
    const hidden = isField(field) && hiddenSelection(screen, field);
    if (!isField(field) || field.kind === 'command' || field.secret || !(fieldValue(field) || hidden)) return [];
    if (field.name.endsWith('-HIGH') && selections.has(field.name.replace(/HIGH$/, 'LOW'))) return [];
    return {
      name: field.name,
      label: field.label || field.name,
      value: selections.get(field.name) ?? `${fieldValue(field)}${hidden ? ` (${hidden})` : ''}`,
    };
  });
}
