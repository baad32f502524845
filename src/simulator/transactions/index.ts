import type { Transaction } from '../server/screen.ts';
import { LOGON_SCREEN, START_MENU } from '../server/system.ts';
import { customerPosting } from './customer-posting.ts';
import { easyAccess } from './easy-access.ts';
import { goodsMovement } from './goods-movement.ts';
import { logon } from './logon.ts';
import { changeMaterial, displayMaterial } from './material.ts';
import { userMaintenance } from './users.ts';
import { vendorLineItems } from './vendor-line-items.ts';

export const TRANSACTIONS: ReadonlyMap<string, Transaction> = new Map([
  [LOGON_SCREEN, logon],
  [START_MENU, easyAccess],
  ['FBL1N', vendorLineItems],
  ['MM02', changeMaterial],
  ['MM03', displayMaterial],
  ['MIGO', goodsMovement],
  ['SU01', userMaintenance],
  ['ZPOST', customerPosting],
  ['ZUSER', userMaintenance],
]);
