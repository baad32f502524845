// What the clients do, and what each answer must say.
import assert, { AssertionError } from 'node:assert/strict';
import { ITEMS } from './sap.ts';
import type { User } from './user.ts';

const MATERIAL_FIELD = 'wnd[0]/usr/ctxtRMMG1-MATNR';

type Task = (user: User) => Promise<void>;

function says(text: string, part: string): void {
  assert(text.includes(part), `${JSON.stringify(part)} is missing from: ${text}`);
}

function open(transaction: string, { material }: User): object[] {
  return [{ transaction }, { set: { Material: material } }, { key: 'Enter' }, { key: 'Enter' }];
}

const type: Task = async (user) => {
  await user.call('sap_execute_transaction', { tcode: 'MM03' });
  for (let times = 0; times < 8; times++) {
    const value = user.newMark();
    await user.call('sap_set_field', { field_id: MATERIAL_FIELD, value });
    says(await user.call('sap_read_field', { field_id: MATERIAL_FIELD }), `"value":"${value}"`);
    says(await user.call('sap_snapshot'), `Material = "${value}"`);
  }
};

const atOnce: Task = async (user) => {
  await user.call('sap_act', { steps: [{ transaction: 'MM03' }] });
  const calls = [1, 2, 3, 4].map(async () => {
    const mark = user.newMark();
    const steps = [{ set: { Material: mark } }, { read: 'Material' }];
    says(await user.call('sap_act', { steps }), `read Material = "${mark}"`);
  });
  const errors = (await Promise.allSettled(calls)).flatMap((call) => (call.status === 'rejected' ? [call.reason] : []));
  // A call that a fault cut off must not hide a wrong answer beside it.
  if (errors.length > 0) throw errors.find((error) => error instanceof AssertionError) ?? errors[0];
};

const lookUp: Task = async (user) => {
  const text = await user.call('sap_act', { steps: [...open('MM03', user), { read: 'Description' }] });
  says(text, `Display Material ${user.material}`);
  user.sawDescription(/read Description = "(.*)"/.exec(text)?.[1] ?? '');
  await user.call('sap_get_screen_elements');
  await user.call('sap_get_session_info');
};

const save =
  (approves: boolean): Task =>
  async (user) => {
    const mark = user.newMark();
    const steps = [...open('MM02', user), { set: { Description: mark } }, { key: 'Save' }];
    user.approves = approves ? mark : undefined;
    says(await user.call('sap_act', { steps }, approves ? undefined : /key Save\n.*declined by user/), mark);
    if (approves) user.sawDescription(mark);
    await lookUp(user);
  };

const report: Task = async (user) => {
  const mark = user.newMark();
  const criteria = { 'KD_BUKRS-LOW': '1000', 'KD_LIFNR-LOW': { exclude: [mark] } };
  await user.call('sap_act', { steps: [{ transaction: 'FBL1N' }, { set: criteria }, { key: 'F8' }] });
  says(await user.call('sap_table', { columns: ['KONTO', 'WRSHB'], limit: 5 }), `not ${mark}`);
  says(await user.call('sap_table', { sum: ['DMSHB'] }), `${ITEMS} read of ${ITEMS} present`);
};

const lookAround: Task = async (user) => {
  await user.call('sap_act', { steps: [{ transaction: '/n' }] });
  says(await user.call('sap_tree', { depth: 2 }), 'FBL1N');
  await user.call('sap_get_screen_info');
  await user.call('sap_job');
};

const blunder: Task = async (user) => {
  const mark = user.newMark();
  says(await user.call('sap_act', { steps: [{ click: mark }] }, /There is no button/), mark);
  says(await user.call('sap_snapshot', { [mark]: 1 }, /Nothing was done/), mark);
  await user.call('sap_act', { steps: [{ transaction: 'SU01' }] }, /blocked/);
};

const photograph: Task = async (user) => {
  await user.call('sap_screenshot');
};

const WEIGHTS: [Task, number][] = [
  [type, 12],
  [atOnce, 6],
  [lookUp, 4],
  [lookAround, 4],
  [blunder, 4],
  [save(true), 2],
  [save(false), 1],
  [report, 1],
  [photograph, 1],
];

export const TASKS = WEIGHTS.flatMap(([task, weight]) => Array<Task>(weight).fill(task));
