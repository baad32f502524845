// Written by hand because the spreadsheet libraries either hold every row in memory or ignore back-pressure.
import { headers } from '../headers.ts';
import type { Table } from '../table.ts';
import { zip } from '../zip.ts';
import { Sheet } from './sheet.ts';
import { stylesXml } from './styles.ts';
import { declaration, spreadsheetNamespace } from './xml.ts';

const packageNamespace = 'http://schemas.openxmlformats.org/package/2006';
const relationshipNamespace = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const mediaType = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const contentTypesXml = `${declaration}<Types xmlns="${packageNamespace}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${mediaType}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="${mediaType}.styles+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${mediaType}.worksheet+xml"/>
<Override PartName="/xl/worksheets/sheet2.xml" ContentType="${mediaType}.worksheet+xml"/>
</Types>`;

const workbookXml = `${declaration}<workbook xmlns="${spreadsheetNamespace}" xmlns:r="${relationshipNamespace}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Data" sheetId="1" r:id="rId1"/><sheet name="Receipt" sheetId="2" r:id="rId2"/></sheets>
</workbook>`;

export function encode(table: Table): AsyncGenerator<Buffer> {
  const data = new Sheet(headers(table.columns));
  return zip({
    '[Content_Types].xml': contentTypesXml,
    '_rels/.rels': relationshipsXml([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': workbookXml,
    'xl/_rels/workbook.xml.rels': relationshipsXml([
      ['worksheet', 'worksheets/sheet1.xml'],
      ['worksheet', 'worksheets/sheet2.xml'],
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': stylesXml,
    'xl/worksheets/sheet1.xml': data.xml(table.rows),
    'xl/worksheets/sheet2.xml': new Sheet(['Item', 'Value']).xml(receipt(table, data)),
  });
}

/** A generator, so that it runs only when the data sheet is complete. */
function* receipt(table: Table, data: Sheet): Generator<string[][]> {
  const note = ['Kept as text', `${data.keptAsText} value(s) that Excel cannot hold exactly. Its sums leave them out.`];
  yield data.keptAsText > 0 ? [...table.receipt(), note] : table.receipt();
}

function relationshipsXml(targets: [type: string, target: string][]): string {
  const links = targets.map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${relationshipNamespace}/${type}" Target="${target}"/>`,
  );
  return `${declaration}<Relationships xmlns="${packageNamespace}/relationships">${links.join('')}</Relationships>`;
}
