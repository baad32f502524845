import type { Driver } from '../../sap/driver.ts';
import { explain } from '../../sap/errors.ts';
import type { Entry } from './model.ts';

/** Past the first, only commits and problems get pictures, so that a long run's document still opens. */
const LIMITS = { all: { pictures: 200, megabytes: 30 }, important: { pictures: 1000, megabytes: 100 } };

/** Takes a record's pictures, as the driver masks them. */
export class Album {
  readonly limits = new Set<string>();
  private pictures = 0;
  private bytes = 0;
  private latest?: Buffer;

  async take(driver: Driver, entry: Entry, caption: string, isImportant: boolean): Promise<void> {
    if (!driver.canShow) return;
    const { pictures, megabytes } = isImportant ? LIMITS.important : LIMITS.all;
    if (this.pictures >= pictures || this.bytes >= megabytes * 2 ** 20) {
      const rest = isImportant ? 'no step has a picture' : 'only commits and errors have pictures';
      return void this.limits.add(`Past ${pictures} pictures or ${megabytes} MB, ${rest}.`);
    }
    try {
      const png = await driver.capture();
      if (this.latest?.equals(png)) return;
      this.latest = png;
      entry.pictures.push({ png, caption });
      this.pictures++;
      this.bytes += png.length;
    } catch (error) {
      entry.facts.push(['No picture', explain(error) ?? 'The window gave none.']);
    }
  }
}
