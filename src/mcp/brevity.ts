// An error quotes what it refuses, which can be far more than a model should read.
import { json, oversizeOf, type Reply } from '../tools/tool.ts';

const LONGEST_LINE = 8000;
/** 50,000, less room for a note on Stop. It is this large because an error also reports the steps that ran. */
const LONGEST_ERROR = 49_500;
/** The room that an entry of a list or object is given. */
const ENTRY = 10;

/** A failed reply within the limits. JSON stays JSON. */
export function brief(reply: Reply): Reply {
  const { text = '', data, cause, softError } = reply;
  if (text.length <= LONGEST_LINE) return reply;
  const causes = { cause: cause && briefText(cause), softError: softError && briefText(softError) };
  return { ...reply, ...causes, ...(data ? briefJson(data) : { text: briefText(text) }) };
}

/** Its beginning and end still tell which steps ran. */
export function sendable(reply: Reply): Reply {
  const oversize = oversizeOf(reply.text);
  return oversize ? { text: briefText(`${oversize} Ask for less at a time.\n${reply.text}`), isError: true } : reply;
}

function briefText(text: string): string {
  const lines = text.split('\n').map((line) => cut(line, LONGEST_LINE));
  return cut(lines.join('\n'), LONGEST_ERROR);
}

function briefJson(data: object): Reply {
  const whole = JSON.stringify(data);
  for (let most = LONGEST_LINE; ; most >>= 1) {
    const text = JSON.stringify(data, (_, value) => cutValue(value, most));
    if (text.length > LONGEST_ERROR) continue;
    return json(text === whole ? data : { ...JSON.parse(text), shortened: true });
  }
}

function cutValue(value: unknown, most: number): unknown {
  if (typeof value === 'string') return cut(value, most);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.slice(0, most / ENTRY);
  const entries = Object.entries(value).slice(0, most / ENTRY);
  return Object.fromEntries(entries.map(([key, inner]) => [cut(key, most), inner]));
}

/** In the middle, since the cause stands before or after a quotation. */
function cut(text: string, most: number): string {
  if (text.length <= most) return text;
  const gap = `…[cut from ${text.length} characters]…`;
  const half = Math.max(1, (most - gap.length) >> 1);
  return `${text.slice(0, half)}${gap}${text.slice(-half)}`.replace(/\p{Cs}/gu, '');
}
