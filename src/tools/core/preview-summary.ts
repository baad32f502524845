import { isSecret, MASK } from '../../../bridge/secrets.ts';
import type { Identity, Message, Screen } from '../../sap/screen/model.ts';
import { messageText } from './outline.ts';

const FIELDS_SHOWN = 50;
const VALUE_SHOWN = 200;
const NOTE_SHOWN = 2000;

/** What both the text and preview-card.html show. */
export interface Preview extends Identity {
  transaction: string;
  title: string;
  program: string;
  window: string;
  message?: Omit<Message, 'field'>;
  note: string;
  fields: [label: string, value: string][];
  moreFields: number;
}

export function previewOf(screen: Screen, note: string, pending: Record<string, string>): Preview {
  const { system, client, user, transaction, title, program, window, message } = screen;
  const fields = Object.entries(pending);
  return {
    system,
    client,
    user,
    transaction,
    title,
    program,
    window: window.id,
    message: message && { type: message.type, code: message.code, text: message.text },
    note: oneLine(note, NOTE_SHOWN),
    fields: fields.slice(0, FIELDS_SHOWN).map(([label, value]) => [
      oneLine(label, VALUE_SHOWN),
      // A free label such as "Password/PIN" is no path, so every part of it counts.
      label.split('/').some(isSecret) ? MASK : oneLine(value, VALUE_SHOWN),
    ]),
    moreFields: Math.max(0, fields.length - FIELDS_SHOWN),
  };
}

export function previewText(preview: Preview, screenshot: string): string {
  const { system, client, user, transaction, title, program, window, message, note, fields, moreFields } = preview;
  return [
    `Preview of ${transaction}: ${JSON.stringify(title)}`,
    `System ${system}, client ${client}, user ${user}, program ${program}, window ${window}`,
    message && `Message: ${messageText(message)}`,
    note && `Note: ${note}`,
    fields.length > 0 && 'Pending values:',
    ...fields.map(([label, value]) => `  ${label}: ${value}`),
    moreFields > 0 && `  and ${moreFields} more`,
    `Screenshot: ${screenshot}`,
    'Nothing was written. A preview is not an approval.',
  ]
    .filter(Boolean)
    .join('\n');
}

/** So that no text can pose as another line of the summary. */
function oneLine(text: string, most: number): string {
  const flat = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return flat.length > most ? `${flat.slice(0, most).replace(/\p{Cs}$/u, '')}…` : flat;
}
