import { Key, LOGON_PROGRAM } from '../guard/standard.ts';
import { Batch } from './batch.ts';
import type { Driver } from './driver.ts';
import { SapError } from './errors.ts';
import type { Element } from './screen/model.ts';

export interface LogonData {
  client?: string;
  user?: string;
  language?: string;
}

export interface Credentials extends LogonData {
  password?: string;
}

const KEEP_OTHER_LOGONS = 'MULTI_LOGON_OPT2';

/** Fills in the logon screen. The password goes only with the configured user, and never twice after a failure. */
export class Logon {
  private readonly unconfirmed = new Set<string>();

  constructor(private readonly configured: Credentials) {}

  async send(driver: Driver, data: LogonData): Promise<void> {
    const { screen } = driver;
    // Single sign-on skips the screen.
    if (screen.program !== LOGON_PROGRAM || screen.level > 0) return;
    const { client, user, language, password } = this.credentials(data);
    if (password && this.unconfirmed.has(screen.system)) {
      throw new SapError(
        `The configured password has already failed on ${screen.system} and is not tried again, as that could lock the user. Ask the user to log on in the open window.`,
      );
    }
    const batch = new Batch();
    const values = { 'RSYST-MANDT': client, 'RSYST-BNAME': user, 'RSYST-BCODE': password, 'RSYST-LANGU': language };
    for (const [name, value] of Object.entries(values)) {
      const field = inputNamed(driver, name);
      if (field && value) batch.find(field.id).set('Text', value);
    }
    if (password) {
      this.unconfirmed.add(screen.system);
      batch.find('wnd[0]').call('SendVKey', Key.enter);
    }
    if (batch.handles.length > 0) await driver.act({ kind: 'logon' }, batch);
  }

  async finish(driver: Driver, data: LogonData): Promise<void> {
    const { system, program, level, message } = driver.screen;
    if (this.credentials(data).password) {
      if (program === LOGON_PROGRAM && level === 0) {
        throw new SapError(
          `Logon failed${message ? `: ${JSON.stringify(message.text)}` : ''}. Ask the user to log on in the open window.`,
        );
      }
      this.unconfirmed.delete(system);
    }
    // This dialog follows single sign-on too.
    if (!driver.screen.elements.some(({ name }) => name.startsWith('MULTI_LOGON_OPT'))) return;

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

  private credentials(data: LogonData): Credentials {
    const { configured } = this;
    const user = data.user || configured.user;
    const isConfiguredUser = user !== undefined && user.toUpperCase() === configured.user?.toUpperCase();
    return {
      client: data.client || configured.client,
      language: data.language || configured.language,
      user,
      password: isConfiguredUser ? configured.password : undefined,
    };
  }
}

function inputNamed({ screen }: Driver, wanted: string): Element | undefined {
  return screen.elements.find(({ name, changeable }) => changeable && name === wanted);
}
