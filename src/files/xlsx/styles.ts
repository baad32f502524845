import { declaration, spreadsheetNamespace } from './xml.ts';

/** The most decimal places that Excel can show. */
export const maxScale = 30;

/** Positions in `formats`. A number with n decimal places has the style `number + n`. */
export const style = { header: 1, text: 2, date: 3, time: 4, number: 5 } as const;

const formats = [
  'General',
  '@',
  '@',
  'yyyy\\-mm\\-dd',
  '[hh]:mm:ss', // SAP has 24:00:00, which plain hh would show as midnight
  '0',
  ...Array.from({ length: maxScale }, (_, index) => `#,##0.${'0'.repeat(index + 1)}`),
];

const builtIn: Record<string, number> = { General: 0, '0': 1, '@': 49 };
const firstCustomId = 164;
const custom = formats.filter((code) => !(code in builtIn));
const formatId = (code: string): number => builtIn[code] ?? firstCustomId + custom.indexOf(code);

const numberFormat = (code: string): string => `<numFmt numFmtId="${formatId(code)}" formatCode="${code}"/>`;
const cellFormat = (code: string, index: number): string =>
  `<xf numFmtId="${formatId(code)}" fontId="${index === style.header ? 1 : 0}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;

export const stylesXml = `${declaration}<styleSheet xmlns="${spreadsheetNamespace}">
<numFmts count="${custom.length}">${custom.map(numberFormat).join('')}</numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="${formats.length}">${formats.map(cellFormat).join('')}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;
