import type { PendingCommit } from '../work/question.ts';
import { plainOf } from './cells.ts';
import type { Document } from './documents.ts';

/** Something that a plan may answer for every row. */
export interface Cover {
  /** Equal for the same action on the same screen. */
  id: string;
  /** For the person. */
  words: string;
}

const WORD = /[\p{L}\p{N}]+/gu;

export function commitCover(commit: PendingCommit, { lines }: Document): Cover {
  const { system, client, user, transaction, program, screen, control, action, popup, message, transportRequest } =
    commit;
  // One program shows every question, so its text counts, apart from numbers and the row's own values.
  const own = lines.flatMap(({ values }) => Object.values(values).flatMap((value) => wordsOf(plainOf(value))));
  const gist = (text: string): string =>
    wordsOf(text)
      .filter((word) => !/\d/.test(word) && !own.includes(word))
      .join(' ');
  const asked = popup && gist(`${popup.title} ${popup.text}`);
  const where = [system, client, user, transaction, program, screen];
  const words = [
    `${action} in ${transaction} (${program} ${screen})`,
    popup && `in the popup ${JSON.stringify(popup.title)}`,
    message && `at the message ${message.code}`,
    transportRequest && `with transport request ${transportRequest}`,
  ];
  return {
    id: JSON.stringify([...where, control, commit.effect, asked, message?.code, transportRequest]),
    words: words.filter(Boolean).join(', '),
  };
}

export function pointCover(point: string): Cover {
  return { id: point, words: `The confirmation point ${point}` };
}

function wordsOf(text: string): string[] {
  return text.toUpperCase().match(WORD) ?? [];
}
