import { constants, type Members, part, property, query, type Subject } from '../automation/members.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Text } from '../server/text.ts';
import { Control } from './control.ts';

export class HtmlViewer extends Control {
  readonly subType = 'HTMLViewer';
  readonly progId = 'SAP.HTMLControl.1';
  readonly members = members;

  constructor(
    dialog: Dialog,
    readonly lines: Text[],
  ) {
    super(dialog);
  }

  picture(): string[][] {
    return this.lines.map((line) => [this.dialog.say(line)]);
  }
}

function internetExplorer(self: HtmlViewer): Subject {
  const body = part('HTMLBody', constants({ innerText: self.picture().join('\r\n') }));
  const Document = part('HTMLDocument', constants({ body }));
  return part('IWebBrowser2', constants({ Document, LocationURL: 'saphtmlp://htmlviewer.sap.com/HTML000001.htm' }));
}

const members: Members<HtmlViewer> = {
  ...constants({ DocumentComplete: 1 }),
  GetBrowserControlType: query('', ({ dialog }) => Number(dialog.options.browser === 'edge')),
  // Under Edge the page is out of reach.
  BrowserHandle: property((self) => (self.dialog.options.browser === 'edge' ? null : internetExplorer(self))),
};
