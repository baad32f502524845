import type { Transaction } from '../server/screen.ts';
import { LOGON_SCREEN, START_MENU } from '../server/system.ts';
import { customerPosting } from './customer-posting.ts';
import { easyAccess } from './easy-access.ts';
import { accountPosting, invoiceWorkplace } from './entry-screens.ts';
import { goodsMovement } from './goods-movement.ts';
import { implementationGuide } from './implementation-guide.ts';
import { jobSelection } from './jobs.ts';
import { logon } from './logon.ts';
import { changeMaterial, displayMaterial } from './material.ts';
import { changePurchaseOrder, displayPurchaseOrder } from './purchase-order.ts';
import { purchasingList } from './purchasing-list.ts';
import { displaySalesOrder } from './sales-order.ts';
import { automaticClearing, priceUpdate } from './updating-reports.ts';
import { userMaintenance } from './users.ts';
import { vendorLineItems } from './vendor-line-items.ts';
import { clusterMaintenance, viewMaintenance } from './view-maintenance.ts';
import { warehouseMonitor } from './warehouse-monitor.ts';

export const TRANSACTIONS: ReadonlyMap<string, Transaction> = new Map([
  [LOGON_SCREEN, logon],
  [START_MENU, easyAccess],
  ['/OPT/VIM_WP', invoiceWorkplace],
  ['/SCWM/MON', warehouseMonitor],
  ['F-02', accountPosting],
  ['F.13', automaticClearing],
  ['FBL1N', vendorLineItems],
  ['ME22N', changePurchaseOrder],
  ['ME23N', displayPurchaseOrder],
  ['ME2M', purchasingList],
  ['MIGO', goodsMovement],
  ['MM02', changeMaterial],
  ['MM03', displayMaterial],
  ['SM30', viewMaintenance],
  ['SM34', clusterMaintenance],
  ['SM37', jobSelection],
  ['SPRO', implementationGuide],
  ['SU01', userMaintenance],
  ['VA03', displaySalesOrder],
  ['ZPOST', customerPosting],
  ['ZUPDATE', priceUpdate],
  ['ZUSER', userMaintenance],
]);
