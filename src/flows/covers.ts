import type { PendingCommit } from '../work/question.ts';
import { plainOf } from './cells.ts';
import type { Document } from './documents.ts';

/** Something that a plan may answer for every row. */
export interface Cover {
  /** Equal for the same action on the same screen. */
  id: string;
  /** For the person. */
  words: string;
  /** What a popup said, word by word, without numbers. One program shows every question. */
  asked?: string[];
  /** Those of its words that came from the row. */
  own?: string[];
}

const WORD = /[\p{L}\p{N}]+/gu;

export function commitCover(commit: PendingCommit, { lines }: Document): Cover {
  const { system, client, user, transaction, program, screen, control, action, popup, message, transportRequest } =
    commit;
  const asked = popup && wordsOf(`${popup.title} ${popup.text}`).filter((word) => !/\d/.test(word));
  const inRow = new Set(lines.flatMap(({ values }) => Object.values(values).map(plainOf).flatMap(wordsOf)));
  const where = [system, client, user, transaction, program, screen];
  const words = [
    `${action} in ${transaction} (${program} ${screen})`,
    popup && `in the popup ${JSON.stringify(`${popup.title}: ${popup.text}`.replace(/: $/, ''))}`,
    message && `at the message ${message.code}`,
    transportRequest && `with transport request ${transportRequest}`,
  ];
  return {
    id: JSON.stringify([...where, control, commit.effect, message?.code, transportRequest]),
    words: words.filter(Boolean).join(', '),
    asked,
    own: asked?.filter((word) => inRow.has(word)),
  };
}

/** A popup may name the row that it asks about. */
export function isSameCover(a: Cover, b: Cover): boolean {
  const own = [...(a.own ?? []), ...(b.own ?? [])];
  const gist = ({ asked }: Cover): string | undefined => asked?.filter((word) => !own.includes(word)).join(' ');
  return a.id === b.id && gist(a) === gist(b);
}

export function pointCover(point: string): Cover {
  return { id: point, words: `The confirmation point ${point}` };
}

function wordsOf(text: string): string[] {
  return text.toUpperCase().match(WORD) ?? [];
}
