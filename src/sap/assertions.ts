// Sent in the same batch as an action, so that nothing can change between the check and the press.
import type { Batch } from './batch.ts';
import { commandField, isField, type Screen } from './screen/model.ts';

/** What the guard's decision rests on, so that the action cannot land on another screen. */
export function assertScreen(batch: Batch, screen: Screen): void {
  const info = batch.root.get('Info');
  info.assert('Program', screen.program);
  info.assert('ScreenNumber', screen.number);
  batch.root.get('ActiveWindow').assert('Text', screen.window.unmasked ?? screen.window.text);
  const command = commandField(screen);
  if (command) batch.find(command.id).assert('Text', command.text);
}

/** What an approval rests on besides: who and where, and every value that can be typed over. */
export function assertValues(batch: Batch, screen: Screen): void {
  const info = batch.root.get('Info');
  const facts = {
    SystemName: screen.system,
    Client: screen.client,
    User: screen.user,
    Transaction: screen.transaction,
  };
  for (const [member, value] of Object.entries(facts)) info.assert(member, value);
  for (const field of screen.byId.values()) {
    if (!isField(field) || !field.changeable || (field.secret && field.unmasked === undefined)) continue;
    if (field.selected !== undefined) batch.find(field.id).assert('Selected', field.selected);
    else if (field.kind === 'field' || field.kind === 'editor')
      batch.find(field.id).assert('Text', field.unmasked ?? field.text);
    else if (field.kind === 'dropdown' && field.key) batch.find(field.id).assert('Key', field.key);
  }
}
