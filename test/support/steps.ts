export const ENTER = { key: 'Enter' };
export const SAVE = { key: 'Save' };

export const openMaterial = (transaction: string, material = 'MAT-001') => [
  { transaction },
  { set: { 'RMMG1-MATNR': material } },
  ENTER,
  ENTER,
];
