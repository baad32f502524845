// The maintenance views, and the rows that each starts with.
import { code, dropdown, text, tick } from '../kit/dictionary.ts';
import type { Entry, Field, Values } from '../server/screen.ts';
import type { Language, Text } from '../server/text.ts';
import { cycle, currency, DESCRIPTION, PLANTS, plant } from './master-data.ts';

export interface View {
  name: string;
  program: string;
  screen: number;
  title: Text;
  key: Field;
  others: Field[];
  /** A field outside the table that all its rows share. */
  subset?: Field;
  visibleRows: number;
  /** Whether the rows after the last entry have blank, locked cells. */
  padded?: boolean;
  seed: (language: Language) => Values[];
}

/** 137 countries. Greece is left for the user to add. */
const COUNTRY_KEYS =
  `AD AE AF AL AM AO AR AT AU AZ BA BD BE BF BG BH BI BJ BO BR BW BY CA CH CI CL CM CN CO CR CU CY CZ DE
  DK DO DZ EC EE EG ES ET FI FJ FR GA GB GE GH GM GN GT GY HN HR HT HU ID IE IL IN IQ IR IS IT JM JO JP KE KG KH KR KW KZ
  LA LB LI LK LT LU LV LY MA MC MD ME MG MK ML MN MT MU MW MX MY MZ NA NE NG NI NL NO NP NZ OM PA PE PH PK PL PT PY QA RO
  RS RU RW SA SE SG SI SK SN SV TH TN TR TZ UA UG US UY VE VN ZA ZM ZW`.split(/\s+/);
const EU = 'AT BE BG CY CZ DE DK EE ES FI FR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK'.split(' ');
const LANGUAGES: Entry[] = [
  ['', ''],
  ['D', ['German', 'Deutsch', 'ドイツ語']],
  ['E', ['English', 'Englisch', '英語']],
  ['G', ['Greek', 'Griechisch', 'ギリシャ語']],
  ['J', ['Japanese', 'Japanisch', '日本語']],
];
const NATIVE_LANGUAGES: Values = { AT: 'D', CH: 'D', DE: 'D', JP: 'J' };
const NAME: Text = ['Name', 'Bezeichnung', '名称'];
const NAME_LENGTH = 15;

function countries(language: Language): Values[] {
  const names = new Intl.DisplayNames(language.toLowerCase(), { type: 'region' });
  return COUNTRY_KEYS.map((key) => ({
    'V_T005-LAND1': key,
    'V_T005-LANDX': (names.of(key) ?? key).slice(0, NAME_LENGTH).trim(),
    'V_T005-INTCA': key,
    'V_T005-WAERS': EU.includes(key) ? 'EUR' : 'USD',
    'V_T005-SPRAS': NATIVE_LANGUAGES[key] ?? 'E',
    'V_T005-XEGLD': EU.includes(key) ? 'X' : '',
  }));
}

export const COUNTRIES: View = {
  name: 'V_T005',
  program: 'SAPL0SAP',
  screen: 50,
  title: ['Countries', 'Länder', '国'],
  key: code('V_T005-LAND1', ['Country', 'Land', '国'], 3),
  others: [
    text('V_T005-LANDX', NAME, NAME_LENGTH),
    text('V_T005-NATIO', ['Nationality', 'Nationalität', '国籍'], 15),
    code('V_T005-INTCA', ['ISO code', 'ISO-Code', 'ISO コード'], 2),
    currency('V_T005-WAERS'),
    dropdown('V_T005-SPRAS', ['Language', 'Sprache', '言語'], LANGUAGES),
    tick('V_T005-XEGLD', ['EU member', 'EU-Mitglied', 'EU 加盟国']),
  ],
  visibleRows: 20,
  seed: countries,
};

export const PLANT_VIEW: View = {
  name: 'V_T001W',
  program: 'SAPL0ORG',
  screen: 100,
  title: ['Plants', 'Werke', 'プラント'],
  key: plant('V_T001W-WERKS', { help: undefined }),
  others: [text('V_T001W-NAME1', NAME, 30)],
  visibleRows: 20,
  seed: () => PLANTS.map(([key, name]) => ({ 'V_T001W-WERKS': key, 'V_T001W-NAME1': String(name) })),
};

const USES: Entry[] = [
  ['', ''],
  ['1', ['Indoor', 'Halle', '屋内']],
  ['2', ['Outdoor', 'Freifläche', '屋外']],
];

export const LOCATION_VIEW: View = {
  name: 'V_T001L',
  program: 'SAPL0ORG',
  screen: 110,
  title: ['Storage locations', 'Lagerorte', '保管場所'],
  subset: plant('V_T001L-WERKS'),
  key: code('V_T001L-LGORT', ['Location', 'Lagerort', '保管場所'], 4),
  others: [text('V_T001L-LGOBE', DESCRIPTION, 16), dropdown('V_T001L-ZZUSE', ['Use', 'Nutzung', '用途'], USES)],
  visibleRows: 10,
  padded: true,
  seed: () =>
    PLANTS.flatMap(([key]) =>
      [1, 2].map((number) => ({
        'V_T001L-WERKS': key,
        'V_T001L-LGORT': `000${number}`,
        'V_T001L-LGOBE': cycle(['Yard', 'Main store'], number),
        'V_T001L-ZZUSE': String(number),
      })),
    ),
};

export const VIEWS = [COUNTRIES, PLANT_VIEW, LOCATION_VIEW];
