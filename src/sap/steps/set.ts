import { applyWrites, type FieldInput, mayFlush, nameOf, prepareWrites, shownValue } from '../actions/fields.ts';
import { limitOf } from '../criteria.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { type Element, fieldValue } from '../screen/model.ts';
import { FIELDS } from '../screen/targets.ts';
import { isSelection, type Selection } from '../values/selection.ts';
import { dropHiddenSelection, hidesSelection, setSelection } from './select-option.ts';

export type Values = Record<string, string | boolean>;

/**
 * Writes in the order given, and puts what each field then shows into `written`. Everything is checked before the
 * first write, except fields that a checkbox, radio button or dropdown before them may yet bring up or unlock.
 */
export async function setFields(
  driver: Driver,
  values: Record<string, FieldInput | Selection>,
  written: Values,
): Promise<void> {
  const pending = Object.entries(values);
  for (const [target] of pending) driver.targets.atMostOne(target, FIELDS);
  while (pending.length > 0) {
    const [[first, value] = ['', '']] = pending;
    if (isSelection(value)) {
      written[first] = await setSelection(driver, driver.targets.one(first, FIELDS), value);
      pending.shift();
      continue;
    }
    const writes = await prepareWrites(driver, checkable(driver, pending));
    const flushing = writes.findIndex(({ field }) => mayFlush(field));
    const now = flushing < 0 ? writes : writes.slice(0, flushing + 1);
    // A value typed over an exclusion or a multiple selection would become a part of it.
    const hiding = now.find(({ field }) => hidesSelection(driver, field));
    if (hiding) {
      await dropHiddenSelection(driver, hiding.field);
      continue;
    }
    const limits = now.flatMap(
      ({ field }, index) => staleLimit(driver, field, pending[index]?.[0] ?? '', values) ?? [],
    );
    await applyWrites(driver, [
      ...now,
      ...(await prepareWrites(
        driver,
        limits.map((high) => [high, '']),
      )),
    ]);
    for (const { label, name } of limits) written[label || name] = '';
    for (const { field, shown } of now) {
      const [target = ''] = pending.shift() ?? [];
      const current = field.cell ? undefined : driver.screen.byId.get(field.id);
      written[target] = current ? shownValue(current) : field.secret ? shownValue(field) : shown;
    }
  }
}

/** An upper limit left from before would make a range of a single value, unless the lower limit was asked for as such. */
function staleLimit({ screen, targets }: Driver, field: Element, target: string, values: object): Element | undefined {
  const high = field.name.endsWith('-LOW') && !/-LOW$/i.test(target) ? limitOf(screen, field, 'HIGH') : undefined;
  if (!high?.changeable || high.modified || !fieldValue(high)) return undefined;
  return Object.keys(values).some((other) => targets.atMostOne(other, FIELDS) === high) ? undefined : high;
}

function checkable({ targets }: Driver, pending: [string, FieldInput | Selection][]): [Element, FieldInput][] {
  const inputs = new Map<Element, FieldInput>();
  let mayChange = false;
  for (const [target, input] of pending) {
    if (isSelection(input) || (mayChange && !targets.atMostOne(target, FIELDS)?.changeable)) break;
    const field = targets.one(target, FIELDS);
    if (inputs.has(field)) throw new SapError(`${nameOf(field)} is named twice.`);
    inputs.set(field, input);
    mayChange ||= mayFlush(field);
  }
  return [...inputs];
}
