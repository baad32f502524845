import { Key, LOGON_PROGRAM } from '../guard/standard.ts';
import { Lock } from '../work/lock.ts';
import type { Work } from '../work/operation.ts';
import { Batch } from './batch.ts';
import type { Driver } from './driver.ts';
import { isGone, SapError } from './errors.ts';
import type { Element } from './screen/model.ts';

export interface LogonData {
  client?: string;
  user?: string;
  language?: string;
}

export interface Credentials extends LogonData {
  password?: string;
}

/** Runs a step in the session that is logging on, with its screen freshly read. */
type InSession = (step: (driver: Driver) => Promise<void>) => Promise<void>;

const KEEP_OTHER_LOGONS = 'MULTI_LOGON_OPT2';
const FORMS = [
  ['client', /^\d{1,3}$/, 'three digits, such as 100'],
  ['user', /^\P{Cc}{1,12}$/u, 'at most 12 characters'],
  ['language', /^\w{1,2}$/, 'a code, such as EN'],
] as const;

/** Fills in the logon screen. The password goes only with the configured user, and never twice after a failure. */
export class Logon {
  /** Where the password was sent and not seen to work. SAP keeps users, and counts failures, by system and client. */
  private readonly unconfirmed = new Set<string>();
  private readonly oneAtATime = new Lock();

  constructor(private readonly configured: Credentials) {}

  /** Checked before a window opens. */
  credentialsFor(data: LogonData): Credentials {
    const { configured } = this;
    const credentials: Credentials = {};
    for (const [name, form, wanted] of FORMS) {
      const value = data[name]?.trim() || configured[name]?.trim();
      if (value && !form.test(value))
        throw new SapError(`Nothing was opened. The logon's ${name} must be ${wanted}, not ${JSON.stringify(value)}.`);
      credentials[name] = value;
    }
    const { user } = credentials;
    const isConfiguredUser = user && user.toUpperCase() === configured.user?.trim().toUpperCase();
    return { ...credentials, password: isConfiguredUser ? configured.password : undefined };
  }

  attempt(work: Work, credentials: Credentials, inSession: InSession): Promise<void> {
    return this.oneAtATime.hold(work, async () => {
      let tried: string | undefined;
      await inSession(async (driver) => {
        const { program, level } = driver.screen;
        // Single sign-on skips the screen.
        if (program !== LOGON_PROGRAM || level > 0) return;
        if (credentials.password) tried = this.untried(driver, credentials);
        await this.send(driver, credentials, tried);
      }).catch((error) => {
        if (!isGone(error)) throw error;
      });
      await inSession(async (driver) => {
        if (tried) this.confirm(driver, tried);
        await keepOtherLogons(driver);
      });
    });
  }

  private untried(driver: Driver, { client }: Credentials): string {
    const number = client ?? inputNamed(driver, 'RSYST-MANDT')?.text.trim() ?? '';
    const place = `${driver.screen.system}/${number.padStart(3, '0')}`;
    if (!this.unconfirmed.has(place)) return place;
    throw new SapError(
      `The configured password has already failed on ${place} and is not tried again, as that could lock the user. Ask the user to log on in the open window.`,
    );
  }

  private async send(driver: Driver, { client, user, language, password }: Credentials, place?: string): Promise<void> {
    const batch = new Batch();
    const values = { 'RSYST-MANDT': client, 'RSYST-BNAME': user, 'RSYST-BCODE': password, 'RSYST-LANGU': language };
    for (const [name, value] of Object.entries(values)) {
      const field = inputNamed(driver, name);
      if (field && value) batch.find(field.id).set('Text', value);
    }
    if (place) {
      // A refusal is no attempt.
      driver.judge({ kind: 'logon' });
      this.unconfirmed.add(place);
      batch.find('wnd[0]').call('SendVKey', Key.enter);
    }
    if (batch.handles.length > 0) await driver.act({ kind: 'logon' }, batch);
  }

  /** Any other popup over the logon screen may be a refusal. */
  private confirm(driver: Driver, place: string): void {
    const { program, level, message, user } = driver.screen;
    if (program === LOGON_PROGRAM && level === 0) {
      throw new SapError(
        `Logon failed${message ? `: ${JSON.stringify(message.text)}` : ''}. Ask the user to log on in the open window.`,
      );
    }
    if (user || isMultipleLogon(driver)) this.unconfirmed.delete(place);
  }
}

function isMultipleLogon({ screen }: Driver): boolean {
  return screen.elements.some(({ name }) => name.startsWith('MULTI_LOGON_OPT'));
}

/** This dialog follows single sign-on too. */
async function keepOtherLogons(driver: Driver): Promise<void> {
  if (!isMultipleLogon(driver)) return;
  const keepOthers = inputNamed(driver, KEEP_OTHER_LOGONS);
  if (!keepOthers) {
    throw new SapError(
      'The user is logged on elsewhere, and this system allows one logon only. Going on would end the other, so the user must answer the dialog in SAP GUI.',
    );
  }
  const batch = new Batch();
  batch.find(keepOthers.id).call('Select');
  batch.find(keepOthers.id).assert('Selected', true);
  batch.find(driver.screen.window.id).call('SendVKey', Key.enter);
  await driver.act({ kind: 'logon' }, batch);
}

function inputNamed({ screen }: Driver, wanted: string): Element | undefined {
  return screen.elements.find(({ name, changeable }) => changeable && name === wanted);
}
