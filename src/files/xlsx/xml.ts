export const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const spreadsheetNamespace = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

// What XML cannot carry, or would alter as it does CR, is written as _xHHHH_.
const unfit = String.raw`[\0-\x08\x0B-\x1F\p{Cs}\uFFFE\uFFFF]`;
// So is an underscore that would start such a code. LibreOffice also decodes shorter ones.
const special = new RegExp(String.raw`[&<>]|${unfit}|_(?=[xX][\da-fA-F]{1,4}(?:_|${unfit}))`, 'gu');

// Most cells need no care at all, and one cheap test finds them.
const plain = /^[a-z\d.,/-]+(?: [a-z\d.,/-]+)*$/i;

export function textElement(text: string): string {
  return plain.test(text) ? `<t>${text}</t>` : `<t xml:space="preserve">${text.replace(special, escapeCharacter)}</t>`;
}

function escapeCharacter(character: string): string {
  return entities[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
}
