// What the document says, in the order in which an auditor asks: where and when, what changed and who agreed, how.
import manifest from '../../../package.json' with { type: 'json' };
import type { Answer, Change } from '../../work/question.ts';
import { count } from '../plan-text.ts';
import { type Block, type Decision, type Entry, type Evidence, shown } from './model.ts';

const ANSWERS: Record<Answer, string> = {
  approved: 'Approved',
  declined: 'Declined',
  expired: 'Not answered in time',
  unreachable: 'Nobody could be asked',
  automatic: 'Not answered by a person',
};
const CHANNELS = {
  elicitation: 'by the user in a dialog',
  console: 'by the user on the console',
  terminal: 'by the user on the terminal',
  plan: "as part of the flow's plan",
};
const ABOUT = [
  `Sapwright ${manifest.version} made this record from what it sent to SAP GUI and read back. Whoever asked for it, an assistant or a command, chose the title and when to start and stop.`,
  'A commit is an action that changes data in SAP, or is not known to be harmless. Its approval names where it was answered; the identity of the person is not verified.',
  'What was done in other SAP sessions is not recorded. What was done by hand in the same session shows as "Screen changed outside this record".',
  'A picture is left out where the screen looks exactly as in the picture before.',
  'Passwords, and values that the policy masks, stand as *** in the text and are hidden in the pictures. Screens of blocked transactions are withheld.',
];

export function layOut({ title, started, ended, entries, limits }: Evidence): Block[] {
  const distinct = (pick: (entry: Entry) => unknown): string[] =>
    [...new Set(entries.map(pick).filter(Boolean))].map(String);
  const numbered = entries.map((entry, index) => ({ ...entry, number: String(index + 1) }));
  const commits = numbered.filter(({ commit }) => commit);
  const problems = numbered.filter(({ problem, commit }) => problem && !commit);
  const hasSessions = distinct(({ session }) => session).length > 1;
  const hasLogons = distinct(({ logon }) => logon).length > 1;
  return [
    { kind: 'title', text: title },
    { kind: 'note', text: 'Record of work in SAP' },
    labelled([
      ['System', distinct(({ logon }) => logon).join('\n') || 'None'],
      ['Transactions', distinct(({ transaction }) => transaction).join(', ') || 'None'],
      ['Started', moment(started)],
      ['Ended', moment(ended)],
      ['Contents', summaryOf(entries)],
    ]),
    ...limits.map((text): Block => ({ kind: 'warning', text })),
    ...questionsOf(numbered),
    { kind: 'section', text: 'Commits and approvals' },
    tableOrNone(
      [7, 25, 27, 21, 20],
      ['Step', 'Action', 'Changes', 'Approval', 'Result'],
      commits.map((entry) => [
        entry.number,
        [
          entry.subject,
          hasLogons && entry.logon,
          [entry.transaction, entry.commit?.document].filter(Boolean).join(': '),
          entry.title,
        ]
          .filter(Boolean)
          .join('\n'),
        changesOf(entry),
        entry.decision ? decisionOf(entry.decision) : '',
        entry.problem ?? entry.answer ?? 'Sent. SAP gave no message.',
      ]),
    ),
    { kind: 'section', text: 'Errors and refusals' },
    tableOrNone(
      [7, 25, 68],
      ['Step', 'Action', 'Cause'],
      problems.map(({ number, subject, title, problem = '' }) => [
        number,
        subject ? `${subject}\n${title}` : title,
        problem,
      ]),
    ),
    { kind: 'section', text: 'Review' },
    {
      kind: 'table',
      widths: [19, 31, 19, 31],
      head: ['Role', 'Name', 'Date', 'Signature'],
      rows: ['Prepared by', 'Reviewed by'].map((role) => [`${role}\n`, '', '', '']),
    },
    { kind: 'section', text: 'About this record' },
    ...ABOUT.map((text): Block => ({ kind: 'note', text })),
    { kind: 'section', text: 'Steps' },
    ...numbered.flatMap((entry) => {
      const { at, logon, session, transaction, screen, subject } = entry;
      const place = [
        moment(at),
        subject,
        hasLogons && logon,
        hasSessions && session && `session ${session}`,
        transaction,
        screen,
      ];
      return stepOf(entry, entry.number, place.filter(Boolean).join(' · '));
    }),
  ];
}

export function summaryOf(entries: Entry[]): string {
  const commits = entries.filter(({ commit }) => commit);
  const approved = commits.filter(({ decision }) => decision?.answer === 'approved').length;
  const pictures = entries.reduce((sum, { pictures }) => sum + pictures.length, 0);
  return `${count(entries.length, 'step')}, ${count(pictures, 'picture')}, ${count(approved, 'commit')} approved, ${commits.length - approved} not approved`;
}

function questionsOf(entries: (Entry & { number: string })[]): Block[] {
  const rows = entries.flatMap(({ number, commit, decision, facts }) =>
    decision && !commit ? [[number, facts.map(([, text]) => text).join('\n'), decisionOf(decision)]] : [],
  );
  if (rows.length === 0) return [];
  return [
    { kind: 'section', text: 'Plans and other questions' },
    tableOrNone([7, 75, 18], ['Step', 'Question', 'Answer'], rows),
  ];
}

function stepOf(entry: Entry, number: string, place: string): Block[] {
  const { title, values, decision, commit, answer, problem, pictures } = entry;
  const outcomes = {
    'Transport request': commit?.transportRequest,
    Approval: decision && decisionOf(decision),
    "SAP's answer": answer,
    Problem: problem,
  };
  const facts = [...entry.facts, ...Object.entries(outcomes).flatMap(([label, text]) => (text ? [[label, text]] : []))];
  const rows = values.map((change) => [fieldOf(change), shown(change.before), shown(change.after)]);
  return [
    { kind: 'step', text: `${number}. ${title}` },
    { kind: 'note', text: place },
    ...(rows.length > 0 ? [tableOrNone([24, 38, 38], ['Field', 'Before', 'Entered'], rows)] : []),
    ...(facts.length > 0 ? [labelled(facts)] : []),
    ...pictures.map(({ png, caption }): Block => ({ kind: 'picture', png, caption: `Step ${number}. ${caption}` })),
  ];
}

function labelled(rows: string[][]): Block {
  return { kind: 'table', widths: [24, 76], rows };
}

function tableOrNone(widths: number[], head: string[], rows: string[][]): Block {
  return rows.length > 0 ? { kind: 'table', widths, head, rows } : { kind: 'text', text: 'None.' };
}

function decisionOf({ answer, channel, at }: Decision): string {
  return `${[ANSWERS[answer], channel && CHANNELS[channel]].filter(Boolean).join(' ')}, ${moment(at)}`;
}

function changesOf({ commit: { changes = [], transportRequest } = { changes: [] } }: Entry): string {
  return [...changes.map(changeLine), ...(transportRequest ? [`Transport request ${transportRequest}`] : [])].join(
    '\n',
  );
}

function changeLine(change: Change): string {
  const { before, after, byPerson } = change;
  return `${fieldOf(change)}: ${shown(before)} → ${shown(after)}${byPerson ? ' (typed by hand)' : ''}`;
}

function fieldOf({ group, label }: Change): string {
  return group ? `${group}, ${label}` : label;
}

function moment(date: Date): string {
  return `${date.toISOString().slice(0, 19).replace('T', ' ')} UTC`;
}
