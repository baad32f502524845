import { click } from '../actions/press.ts';
import { type ControlButton, chooseFromMenu, controlButtons, pressControlButton } from '../actions/toolbar.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { CLICKABLE, menuName, plain } from '../screen/targets.ts';

/** Looks among the screen's buttons, tabs and menus, then the toolbars of its controls, then its texts. */
export async function clickTarget(driver: Driver, target: string): Promise<void> {
  const { targets, screen } = driver;
  const element = targets.atMostOne(target, CLICKABLE);
  if (element) return click(driver, element);

  const [name = '', ...path] = target.split('>');
  const buttons: ControlButton[] = [];
  for (const owner of screen.elements) {
    if (owner.kind === 'grid' || owner.kind === 'toolbar') buttons.push(...(await controlButtons(driver, owner)));
  }
  const qualified = (button: ControlButton): string => `${driver.session.refs.of(screen, button.owner)} ${button.code}`;
  const [button, ...others] = buttons.filter((button) =>
    [button.code, button.text, button.tooltip, qualified(button)].some(
      (text) => text && menuName(text) === menuName(name),
    ),
  );
  if (button && others.length > 0) {
    throw new SapError(
      `${JSON.stringify(name)} is in several toolbars. Use one of: ${[button, ...others].map(qualified).join(', ')}.`,
    );
  }
  if (button)
    return path.length > 0 || button.type === 'Menu'
      ? chooseFromMenu(driver, button, path)
      : pressControlButton(driver, button);

  const [text, other] = [...screen.byId.values()].filter(
    ({ kind, label }) => kind === 'text' && plain(label) === plain(target),
  );
  if (other) throw new SapError(`${JSON.stringify(target)} stands in several places. In a list, use a row step.`);
  await click(driver, text ?? targets.one(target, CLICKABLE));
}
