import type { Action } from '../guard/model.ts';
import { Key } from '../guard/standard.ts';
import { asksForCriteria, type Criterion, criteriaOf, restrictsValueHelp } from './criteria.ts';
import type { Screen } from './screen/model.ts';

/** Keeps the criteria that selected the records in front, once their screen has gone. */
export class LastRun {
  /** What we put into multiple selections, which the screen does not show, by field name. */
  readonly selections = new Map<string, string>();
  /** What the selection screen held when the report in front was run. */
  private report: Criterion[] = [];
  /** What a value help's restriction dialog held, while its hit list is open. */
  private hitList?: { level: number; criteria: Criterion[] };
  private last?: Screen;
  private lastMain?: Screen;

  /** Of the top window. */
  get criteria(): Criterion[] {
    const level = this.last?.level ?? 0;
    if (level === 0) return this.report;
    return this.hitList?.level === level ? this.hitList.criteria : [];
  }

  /** Without an `action`, a person led to this screen. */
  follow(screen: Screen, action: Action | undefined, restarted: boolean): void {
    const vkey = action?.kind === 'key' ? action.vkey : undefined;
    // A person may have run the report again with other criteria.
    if (restarted || !action) this.forget(screen);
    else if (screen.level === 0) this.followReport(screen, vkey === Key.execute);
    this.followHitList(screen, vkey === Key.enter);
    this.last = screen;
    if (screen.level === 0) this.lastMain = screen;
  }

  private forget({ level }: Screen): void {
    if (level > 0) return;
    this.selections.clear();
    this.report = [];
  }

  private followReport(screen: Screen, executes: boolean): void {
    const { last, lastMain } = this;
    const from = executes && last?.level && asksForCriteria(last) ? last : lastMain;
    if (from?.transaction !== screen.transaction) this.forget(screen);
    else if (asksForCriteria(screen)) this.report = [];
    else if (asksForCriteria(from)) this.report = criteriaOf(from, this.selections);
  }

  private followHitList(screen: Screen, searches: boolean): void {
    const from = this.last;
    if (restrictsValueHelp(screen) || screen.level < (this.hitList?.level ?? 0)) this.hitList = undefined;
    else if (from && searches && restrictsValueHelp(from) && screen.level >= from.level)
      this.hitList = { level: screen.level, criteria: criteriaOf(from, this.selections) };
  }
}
