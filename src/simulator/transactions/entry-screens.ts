// Transactions of one screen, there for the sake of their unusual codes.
import { code, date } from '../kit/dictionary.ts';
import { form } from '../kit/fields.ts';
import type { Transaction, Values } from '../server/screen.ts';
import { companyCode, DOCUMENT_DATE, POSTING_DATE, vendor } from './master-data.ts';

/** F-02. */
export const accountPosting: Transaction = () => {
  const values: Values = { 'BKPF-BUKRS': '1000' };
  return () => ({
    program: 'SAPMF05A',
    number: 100,
    title: [
      'Enter G/L Account Posting: Header Data',
      'Sachkontenbuchung erfassen: Kopfdaten',
      'G/L 勘定転記入力: ヘッダデータ',
    ],
    subject: ['Document', 'Beleg', '伝票'],
    commands: [],
    body: form(
      [date('BKPF-BLDAT', DOCUMENT_DATE), date('BKPF-BUDAT', POSTING_DATE), companyCode('BKPF-BUKRS')],
      values,
    ),
  });
};

/** /OPT/VIM_WP. */
export const invoiceWorkplace: Transaction = () => {
  const values: Values = {};
  return () => ({
    program: '/OPT/VIM_R_WORKPLACE',
    number: 1000,
    title: ['VIM Workplace', 'VIM-Arbeitsplatz', 'VIM ワークプレース'],
    commands: [],
    body: form(
      [code('/OPT/VIM_1HEAD-DOCID', ['Document ID', 'Dokument-ID', '文書 ID'], 12), vendor('/OPT/VIM_1HEAD-LIFNR')],
      values,
    ),
  });
};
