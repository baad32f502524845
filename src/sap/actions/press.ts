import { parseCommand, startCommand } from '../../guard/command.ts';
import type { Action, Control } from '../../guard/model.ts';
import { isMenuTransaction, Key } from '../../guard/standard.ts';
import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { keyName, keyOfButton } from '../keys.ts';
import { type Element, menuPath } from '../screen/model.ts';
import { nameOf } from './fields.ts';

/** Sends a virtual key to the top window. */
export async function sendKey(driver: Driver, vkey: number): Promise<void> {
  const window = `wnd[${driver.whereabouts.level}]`;
  const action = actionOfKey(driver, vkey);
  // Nobody should be asked about a key that SAP would not take.
  if (driver.judge(action).class === 'commit' && !(await isKeyActive(driver, vkey))) {
    throw new SapError(`${keyName(vkey)} is not active on this screen.`);
  }
  const batch = new Batch();
  batch.find(window).call('SendVKey', vkey);
  await driver.act(action, batch);
}

export function actionOfKey(driver: Driver, vkey: number): Action {
  const button = driver.canShow ? driver.screen.elements.find(({ id }) => keyOfButton(id) === vkey) : undefined;
  return { kind: 'key', vkey, name: keyName(vkey), button: button && controlOf(button) };
}

/** Of a button or menu item. */
export function actionOfPress(element: Element): Action {
  const control = controlOf(element);
  const vkey = keyOfButton(element.id);
  return vkey === undefined
    ? { kind: 'function', control }
    : { kind: 'key', vkey, name: keyName(vkey), button: control };
}

export async function isKeyActive(driver: Driver, vkey: number): Promise<boolean> {
  return (await activeKeys(driver, [vkey])).length > 0;
}

/** Where SAP GUI cannot tell, a key counts as active. */
export async function activeKeys(driver: Driver, vkeys: number[]): Promise<number[]> {
  const batch = new Batch();
  const allowed = batch.find(`wnd[${driver.whereabouts.level}]`).read('IsVKeyAllowed', { each: [vkeys] });
  await driver.read(batch);
  return vkeys.filter((_, index) => allowed.optional?.list[index] !== false);
}

/** Presses a button, selects a tab or menu item, or chooses a text as a double-click would. */
export async function click(driver: Driver, element: Element): Promise<void> {
  const { kind, id, label } = element;
  const batch = new Batch();
  if (kind === 'tab') {
    batch.find(id).call('Select');
    return driver.act({ kind: 'navigate', label }, batch);
  }
  if (kind === 'text' || kind === 'field' || kind === 'description') {
    await focus(driver, element);
    return sendKey(driver, Key.choose);
  }
  if (kind !== 'button' && kind !== 'menu')
    throw new SapError(`${nameOf(element)} cannot be clicked. Fields take a set step.`);
  if (element.children.length > 0) {
    const items = element.children.map(({ label }) => label).filter(Boolean);
    throw new SapError(`${nameOf(element)} is a menu. Its items: ${items.join(', ')}.`);
  }
  if (!element.changeable) throw new SapError(`${nameOf(element)} is disabled on this screen.`);

  batch.find(id).call(kind === 'menu' ? 'Select' : 'Press');
  await driver.act(actionOfPress(element), batch);
}

export async function showLongText(driver: Driver, statusBar: Element): Promise<void> {
  const batch = new Batch();
  batch.find(statusBar.id).call('DoubleClick');
  await driver.act({ kind: 'navigate', label: 'long text' }, batch);
}

/** Cancels popups above `level`, after work of ours in them has failed. */
export async function closePopups(driver: Driver, level: number): Promise<void> {
  for (let open = driver.canShow ? driver.screen.level : 0; open > level; open--) {
    if (driver.screen.level === open) await sendKey(driver, Key.cancel);
  }
}

export async function focus(driver: Driver, element: Element): Promise<void> {
  const batch = new Batch();
  batch.find(element.id).call('SetFocus');
  await driver.act({ kind: 'navigate', label: element.label }, batch);
}

/** Leaves the current transaction and starts another in the same session. */
export async function startTransaction(driver: Driver, transaction: string): Promise<void> {
  const text = startCommand(transaction);
  const command = parseCommand(text);
  if (command.kind === 'sessions' || (command.kind === 'transaction' && command.newSession)) {
    throw new SapError('This step works in the attached session. Leave out the /o.');
  }
  const batch = new Batch();
  const isPlain = command.kind === 'transaction' && text.toUpperCase() === `/N${command.code}`;
  if (isPlain) batch.root.call('StartTransaction', command.code);
  else batch.root.call('SendCommand', text);
  const from = driver.whereabouts.transaction;
  await driver.act({ kind: 'command', text }, batch);

  // SAP reports an unknown or forbidden transaction as a plain message. A parameter transaction lands in another.
  const { transaction: reached, message } = driver.screen;
  if (
    command.kind === 'transaction' &&
    reached !== command.code &&
    (isMenuTransaction(reached) || (reached === from && message))
  ) {
    throw new SapError(
      `Transaction ${command.code} did not start${message ? `: ${JSON.stringify(message.text)}` : '.'}`,
    );
  }
}

function controlOf(element: Element): Control {
  const { name, label, tooltip, icon, kind } = element;
  return { name, label, tooltip, icon, menus: kind === 'menu' ? menuPath(element).slice(0, -1) : undefined };
}
