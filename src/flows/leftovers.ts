// A run that is killed or stopped leaves a row half typed, which looks like a person's input to the next one.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import Big from 'big.js';
import { closePopups } from '../sap/actions/press.ts';
import { Batch } from '../sap/batch.ts';
import { Driver } from '../sap/driver.ts';
import type { Session } from '../sap/session.ts';
import { DATE_FORMATS, parseDate } from '../sap/values/date.ts';
import { DECIMAL_NOTATIONS, PLAIN_DECIMAL, parseDecimal } from '../sap/values/decimal.ts';
import type { Change } from '../work/question.ts';
import type { Setting } from './attempt.ts';
import type { Document } from './documents.ts';
import { FlowError } from './errors.ts';
import { within } from './within.ts';

const IN_USE = 'The SAP session holds unsaved input that is not from these rows. Save it or leave its screen.';

/** What a run may have left in one session. A file names the document for as long as it is on the screen. */
export class Leftovers {
  private readonly file: string;

  constructor(
    private readonly setting: Setting,
    private readonly session: Session,
  ) {
    this.file = setting.store.fileOfSession(session.target);
  }

  begin({ digest }: Document): void {
    writeFileSync(this.file, digest, { mode: 0o600 });
  }

  end(): void {
    rmSync(this.file, { force: true });
  }

  /** For when nobody can be asked. Input is dropped only if all of it is what the interrupted document types. */
  async takeOver({ screen }: Driver): Promise<void> {
    const { ledger } = this.setting;
    const { changes } = this.session.history;
    const digest = existsSync(this.file) && readFileSync(this.file, 'utf8');
    const interrupted = ledger.items.find(({ document }) => document.digest === digest)?.document;
    const typed = new Set(valuesIn(interrupted?.steps ?? []).map(gistOf));
    const isOwn = (list: Change[]): boolean =>
      interrupted !== undefined && list.every(({ after }) => readingsOf(String(after)).some((one) => typed.has(one)));
    const [hasInput, hasWork] = [changes.holdsPersonsInput(screen), ledger.that('pending').length > 0];
    if (hasInput && !isOwn(changes.list)) {
      if (hasWork) throw new FlowError(IN_USE);
    } else if (interrupted) {
      // A person may be at work there by now: what they have sent with Enter does not show as input.
      if (hasInput || hasWork) await this.drop(isOwn);
      this.end();
    }
  }

  /** Drops what a row has typed, and the locks that it holds. Any other input is put to the person. */
  async drop(isOwn?: (changes: Change[]) => boolean): Promise<void> {
    const { environment, work, plan } = this.setting;
    const dropping = within(work, async (question) => {
      const { commit } = question;
      const isCovered = commit?.effect === 'discards' && isOwn?.(commit.changes);
      return isCovered ? { answer: 'approved', channel: 'plan' } : plan.askOther(question);
    });
    const driver = new Driver(environment, this.session, dropping);
    await driver.look();
    await closePopups(driver, 0);
    const batch = new Batch();
    batch.root.call('SendCommand', '/n');
    await driver.act({ kind: 'command', text: '/n' }, batch);
  }
}

function valuesIn(part: unknown): string[] {
  return typeof part === 'object' && part !== null ? Object.values(part).flatMap(valuesIn) : [String(part)];
}

/** The SAP user's notation may not be known yet. */
function readingsOf(shown: string): string[] {
  const amounts = DECIMAL_NOTATIONS.map((notation) => parseDecimal(shown, notation));
  const dates = DATE_FORMATS.map((format) => parseDate(shown, format));
  return [shown, ...amounts, ...dates].flatMap((reading) => (reading === undefined ? [] : gistOf(reading)));
}

/** The same however SAP pads or capitalises it. */
function gistOf(value: string): string {
  const text = value.trim();
  return PLAIN_DECIMAL.test(text) ? new Big(text).toFixed() : text.toUpperCase();
}
