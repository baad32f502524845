import { z } from 'zod';
import { askEntries, entriesOf, shownValue } from '../../sap/actions/fields.ts';
import { controlButtons, hasMenu } from '../../sap/actions/toolbar.ts';
import { Batch } from '../../sap/batch.ts';
import type { Driver } from '../../sap/driver.ts';
import { flatten } from '../../sap/screen/elements.ts';
import { type Element, isField, placeOf } from '../../sap/screen/model.ts';
import { ANYTHING } from '../../sap/screen/targets.ts';
import { type Client, tool } from '../tool.ts';
import { heading, menuLines, outline } from './outline.ts';
import { ANSWER_BYTES, bytesOf, fitting } from './paging.ts';

export const snapshot = tool({
  name: 'sap_snapshot',
  toolsets: ['core'],
  description:
    'The active SAP window as text. `e3 Label = "x"` takes input, `e4 Label: "x"` is read-only, `[e5 Text]` is a button; e3 is a ref. scope: "menu", or a target (box, tab, field, control) to see in detail.',
  access: 'read',
  input: z.strictObject({ scope: z.string().optional(), offset: z.int().min(0).optional() }),
  run: ({ scope, offset = 0 }, { client, work }) =>
    client.binding.drive(work, async (driver) => {
      const lines = scope ? await scoped(driver, scope) : await outline(driver, driver.screen.elements);
      const head = heading(driver.screen);
      const shown = page(lines, offset, ANSWER_BYTES - bytesOf(head));
      if (!scope && offset === 0) client.shown = { place: fullPlace(driver), lines: shown };
      return { text: [...head, ...shown].join('\n') };
    }),
});

/** The screen after an action: only what has changed, if the client was last shown the same one. */
export async function screenUpdate(driver: Driver, client: Client, bytes: number): Promise<string[]> {
  const head = heading(driver.screen);
  const lines = await outline(driver, driver.screen.elements);
  const before = client.shown?.place === fullPlace(driver) ? client.shown.lines : [];
  const room = bytes - bytesOf(head);
  const refs = (lines: string[]): string[] => lines.flatMap((line) => /^ ?\[?(e\d+) /.exec(line)?.[1] ?? []);
  const [known, present] = [new Set(before), new Set(refs(lines))];
  const changed = lines.filter((line) => !known.has(line));
  const isWhole = before.length === 0 || refs(before).some((ref) => !present.has(ref)) || bytesOf(changed) > room;
  const shown = isWhole ? page(lines, 0, room) : changed;
  client.shown = { place: fullPlace(driver), lines: isWhole ? shown : lines };
  return [...head, ...shown, ...(isWhole ? [] : [changed.length > 0 ? '(the rest is unchanged)' : '(unchanged)'])];
}

function fullPlace({ screen, session }: Driver): string {
  return JSON.stringify([session.target, placeOf(screen), screen.title]);
}

function page(lines: string[], offset: number, bytes: number): string[] {
  const shown = fitting(lines.slice(offset), bytes);
  const end = offset + shown.length;
  return end < lines.length ? [...shown, `${lines.length - end} more lines: sap_snapshot with offset ${end}.`] : shown;
}

async function scoped(driver: Driver, scope: string): Promise<string[]> {
  const { screen } = driver;
  if (scope.trim().toLowerCase() === 'menu') return menuLines(screen.elements);
  const element = driver.targets.one(scope, ANYTHING);
  if (element.kind === 'menu') return menuLines(flatten(element));
  if (element.kind === 'tab' && !element.selected)
    return [`The tab ${element.label} is not selected. Click it to see its content.`];
  if (element.kind === 'box') {
    const isInside = ({ box }: Element): boolean => box !== undefined && (box === element || isInside(box));
    return outline(driver, screen.elements.filter(isInside));
  }
  const inside = flatten(element).filter(({ cell }) => !cell);
  return [...(await outline(driver, inside)), ...(await details(driver, element))];
}

async function details(driver: Driver, element: Element): Promise<string[]> {
  const { id, name, kind, defaultTooltip, tooltip } = element;
  const lines = [
    `ID ${id}`,
    `Name ${name}`,
    ...[defaultTooltip, tooltip].filter(Boolean).map((text) => `Tooltip ${JSON.stringify(text)}`),
  ];
  if (kind === 'grid' || kind === 'toolbar') {
    const buttons = (await controlButtons(driver, element)).filter(({ code, enabled }) => code && enabled);
    return [
      ...lines,
      ...buttons.map(
        (button) => `[${button.code} ${button.text || button.tooltip}]${hasMenu(button) ? ' (menu)' : ''}`,
      ),
    ];
  }
  if (kind === 'dropdown') {
    const batch = new Batch();
    const entries = askEntries(batch, element);
    await driver.read(batch);
    return [
      ...lines,
      'Entries by key:',
      ...entriesOf(entries).map(({ key, text }) => `${key.trim()} ${JSON.stringify(text)}`),
    ];
  }
  const text = isField(element) ? shownValue(element) : '';
  return kind === 'editor'
    ? [
        ...lines,
        'Text:',
        ...String(text)
          .split('\n')
          .map((line) => JSON.stringify(line)),
      ]
    : lines;
}
