// SM37.
import { area, box } from '../kit/containers.ts';
import { code, date, tick, time } from '../kit/dictionary.ts';
import { form } from '../kit/fields.ts';
import { ClassicList, Colour, columnsOf, type ListLine } from '../kit/list.ts';
import { confirm } from '../kit/popups.ts';
import { pattern } from '../kit/ranges.ts';
import { execute } from '../kit/report.ts';
import type { Dialog } from '../server/dialog.ts';
import { addDays, TODAY } from '../server/notation.ts';
import type { Dynpro, Transaction, Values } from '../server/screen.ts';
import { GOTO, SUBJECT } from '../server/status.ts';
import { stored, type System } from '../server/system.ts';
import { fill, message, Refusal, type Text } from '../server/text.ts';
import { cycle, DELETE } from './master-data.ts';

const STATES = {
  PRELIM: { text: ['Scheduled', 'geplant', '計画済'], colour: Colour.normal },
  SCHEDUL: { text: ['Released', 'freigegeben', 'リリース済'], colour: Colour.group },
  FINISHED: { text: ['Finished', 'fertig', '終了'], colour: Colour.positive },
  ABORTED: { text: ['Canceled', 'abgebrochen', '中止'], colour: Colour.negative },
} as const;

interface Job {
  name: string;
  state: keyof typeof STATES;
  day: string;
  time: string;
  seconds: number;
}

const JOB: Text = ['Job', 'Job', 'ジョブ'];
const JOB_NAME: Text = ['Job name', 'Jobname', 'ジョブ名'];
const TITLES: Text[] = [
  JOB_NAME,
  ['Spool', 'Spool', 'スプール'],
  ['Job CreatedBy', 'Job-Ersteller', 'ジョブ登録者'],
  ['Status', 'Status', 'ステータス'],
  ['Start date', 'Startdatum', '開始日付'],
  ['Start time', 'Startzeit', '開始時刻'],
  ['Duration(sec.)', 'Dauer(sec.)', '実行時間(秒)'],
  ['Delay (sec.)', 'Verzög.(sec.)', '遅延(秒)'],
  ['Executing server', 'Ausführender Server', '実行サーバ'],
  ['Client', 'Mandant', 'クライアント'],
];
const WIDTHS = [32, 8, 14, 12, 10, 10, 14, 13, 22, 8];
const NAMES = ['Z_MRP_RUN', 'Z_INVOICE_OUTPUT', 'Z_IDOC_INBOUND', 'Z_PAYMENT_PROPOSAL', 'Z_STOCK_EXTRACT'];

const SEARCH = [
  code('BTCH2170-JOBNAME', JOB_NAME, 32),
  code('BTCH2170-USERNAME', ['User name', 'Benutzername', 'ユーザ名'], 12),
];
const STATE_TICKS = Object.entries(STATES).map(([name, { text }]) => tick(`BTCH2170-${name}`, text));
const PERIOD = [
  date('BTCH2170-FROM_DATE', ['From date', 'Von Datum', '開始日付']),
  time('BTCH2170-FROM_TIME', ['From time', 'Von Uhrzeit', '開始時刻']),
  date('BTCH2170-TO_DATE', ['To date', 'Bis Datum', '終了日付']),
  time('BTCH2170-TO_TIME', ['To time', 'Bis Uhrzeit', '終了時刻']),
];

const none = message('S000(BT)', [
  'No job matches the selection criteria',
  'Kein Job entspricht den Selektionsbedingungen',
  '選択基準に該当するジョブはありません',
]);
const chooseJob = message('E019(BT)', [
  'Place the cursor on a job',
  'Bitte Cursor auf einen Job positionieren',
  'ジョブにカーソルを合わせてください',
]);

const jobs = stored(({ options }: System) =>
  Array.from(
    { length: options.jobs },
    (_, n): Job => ({
      name: `${cycle(NAMES, n)}_${String(n + 1).padStart(3, '0')}`,
      state: n % 9 === 4 ? 'ABORTED' : n % 19 === 7 ? 'PRELIM' : 'FINISHED',
      day: addDays(TODAY, -(n % 3)),
      time: `${String(n % 24).padStart(2, '0')}:${10 + (n % 50)}:00`,
      seconds: (n * 397) % 4000,
    }),
  ),
);

function jobLog(dialog: Dialog, job: Job): Dynpro {
  const list = new ClassicList(130, 27);
  const line = (texts: Text[], colour: number): ListLine => ({
    cells: columnsOf(
      texts.map((text) => dialog.say(text)),
      [10, 60],
      () => colour,
    ),
  });
  const heading = line(
    [
      ['Time', 'Uhrzeit', '時刻'],
      ['Message text', 'Nachrichtentext', 'メッセージテキスト'],
    ],
    Colour.heading,
  );
  const { text, colour } = STATES[job.state];
  const lines = [
    line([job.time, ['Job started', 'Job wurde gestartet', 'ジョブ開始']], Colour.normal),
    line([job.time, text], colour),
  ];
  return () => ({
    program: 'SAPMSSY0',
    number: 120,
    title: fill(['Job Log Entries for &1', 'Job-Log zu Job &1', '&1 のジョブログ'], job.name),
    subject: JOB,
    commands: [],
    ...list.page([heading], lines),
  });
}

function jobLine(dialog: Dialog, job: Job, marked: Values): ListLine {
  const { notation } = dialog;
  const { text, colour } = STATES[job.state];
  const ran = job.state === 'FINISHED' || job.state === 'ABORTED';
  const number = (value: number, column: number): string =>
    notation.output({ kind: 'quantity' }, String(value)).padStart(WIDTHS[column] ?? 0);
  const run = [
    notation.output({ kind: 'date' }, job.day),
    job.time,
    number(job.seconds, 6),
    number(job.seconds % 7, 7),
  ];
  const texts = [job.name, ran && job.seconds % 2 === 1 ? 'X' : '', 'DEMO', dialog.say(text)];
  texts.push(
    ...(ran ? [...run, `sap${dialog.system.name.toLowerCase()}_${dialog.system.name}_00`] : ['', '', '', '', '']),
    '100',
  );
  const cells = columnsOf(
    texts,
    WIDTHS,
    (column) => (column === 0 ? Colour.key : column === 3 ? colour : Colour.normal),
    4,
  );
  return { cells, marked, pick: () => dialog.call(jobLog(dialog, job)) };
}

function jobOverview(dialog: Dialog, select: () => Job[]): Dynpro {
  const list = new ClassicList(130, 27);
  const marks = new Map(select().map((job): [Job, Values] => [job, {}]));
  const marked = (): Job[] => select().filter((job) => marks.get(job)?.MARK);
  const change = (act: (job: Job) => void): void => {
    if (marked().length === 0) throw new Refusal(chooseJob());
    for (const job of marked()) {
      act(job);
      dialog.commit(job.name);
    }
  };
  const remove = (): void => change((job) => jobs(dialog.system).splice(jobs(dialog.system).indexOf(job), 1));
  const askToDelete = (): void =>
    confirm(dialog, {
      title: DELETE,
      lines: [['Delete the selected jobs?', 'Markierte Jobs löschen?', '選択したジョブを削除しますか?']],
      yes: remove,
    });
  const showLog = (): void => {
    const [job] = marked();
    if (job) dialog.call(jobLog(dialog, job));
    else if (dialog.cursor?.pick) dialog.cursor.pick();
    else throw new Refusal(chooseJob());
  };
  const title: Text = ['Job Overview', 'Jobübersicht', 'ジョブ概要'];
  const banner = columnsOf([dialog.say(title)], [40], () => Colour.background);
  const heading = columnsOf(
    TITLES.map((text) => dialog.say(text)),
    WIDTHS,
    () => Colour.heading,
    4,
  );
  const summary = (): ListLine => {
    const seconds = select().reduce(
      (sum, job) => sum + (['FINISHED', 'ABORTED'].includes(job.state) ? job.seconds : 0),
      0,
    );
    const total = dialog.notation.output({ kind: 'quantity' }, String(seconds)).padStart(WIDTHS[6] ?? 0);
    return {
      cells: columnsOf(
        [dialog.say(['*Summary', '*Zusammenfassung', '*集計']), '', '', '', '', '', total],
        WIDTHS,
        () => Colour.total,
        4,
      ),
    };
  };
  const menu = [SUBJECT];
  return () => ({
    program: 'SAPMSSY0',
    number: 120,
    title,
    subject: JOB,
    commands: [
      {
        code: 'REFR',
        text: ['Refresh', 'Auffrischen', 'リフレッシュ'],
        key: 8,
        icon: 'B_REFR',
        button: 'icon',
        run: () => {},
      },
      {
        code: 'JREL',
        text: ['Release', 'Freigeben', 'リリース'],
        key: 46,
        icon: 'B_RELE',
        button: 'text',
        menu,
        run: () => change((job) => (job.state = 'SCHEDUL')),
      },
      { code: 'DEL', text: DELETE, key: 14, icon: 'B_DELE', button: 'icon', menu, run: askToDelete },
      {
        code: 'JPRO',
        text: ['Job log', 'Job-Log', 'ジョブログ'],
        key: 47,
        icon: 'B_PROT',
        button: 'text',
        menu: [GOTO],
        run: showLog,
      },
    ],
    ...list.page(
      [{ cells: banner }, { cells: [] }, { cells: heading }, { cells: [] }],
      [...select().map((job) => () => jobLine(dialog, job, marks.get(job) ?? {})), summary],
    ),
  });
}

export const jobSelection: Transaction = (dialog) => {
  const values: Values = {
    ...Object.fromEntries(STATE_TICKS.map(({ name }) => [name, 'X'])),
    'BTCH2170-JOBNAME': '*',
    'BTCH2170-USERNAME': dialog.logon.user,
    'BTCH2170-FROM_DATE': addDays(TODAY, -7),
    'BTCH2170-TO_DATE': TODAY,
  };
  const value = (name: string, fallback = ''): string => values[`BTCH2170-${name}`] || fallback;
  const isWanted = ({ name, state, day, time }: Job): boolean =>
    pattern(value('JOBNAME', '*')).test(name) &&
    pattern(value('USERNAME', '*')).test('DEMO') &&
    value(state) !== '' &&
    day + time >= value('FROM_DATE') + value('FROM_TIME') &&
    day + time <= value('TO_DATE', '9') + value('TO_TIME', '24');
  const search = (): void => {
    const found = jobs(dialog.system).filter(isWanted);
    const isFound = new Set(found);
    if (found.length === 0) dialog.message = none();
    else dialog.call(jobOverview(dialog, () => jobs(dialog.system).filter((job) => isFound.has(job))));
  };
  return () => ({
    program: 'SAPLBTCH',
    number: 2170,
    title: ['Simple Job Selection', 'Einfache Jobauswahl', '簡易ジョブ選択'],
    subject: JOB,
    commands: [{ ...execute(search, 'DOIT'), button: 'text' }],
    body: [
      form(SEARCH, values),
      box('STATUS', ['Job status', 'Jobstatus', 'ジョブステータス'], area(3, 6, 70)),
      form(STATE_TICKS, values, 4),
      box('START', ['Job start condition', 'Job-Startbedingung', 'ジョブ開始条件'], area(9, 6, 70)),
      form(PERIOD, values, 10),
    ],
  });
};
