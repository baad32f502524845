export const ENTER = { key: 'Enter' };
export const SAVE = { key: 'Save' };

export const openMaterial = (transaction: string, material = 'MAT-001') => [
  { transaction },
  { set: { 'RMMG1-MATNR': material } },
  ENTER,
  ENTER,
];

export const EXECUTE = { key: 'F8' };
export const VENDOR_ITEMS = [{ transaction: 'FBL1N' }, { set: { 'Company code': '1000' } }, EXECUTE];
export const PURCHASE_ORDERS = [{ transaction: 'ME2M' }, EXECUTE];
export const openView = (view: string, mode = 'Display') => [
  { transaction: 'SM30' },
  { set: { VIEWNAME: view } },
  { click: mode },
];

export const when = (condition: object, steps: object[], otherwise?: object[]) => ({
  if: condition,
  // oxlint-disable-next-line unicorn/no-thenable -- a list of steps, never a function
  then: steps,
  else: otherwise,
});
