import type { Work } from '../work/operation.ts';
import { Driver, type Environment } from './driver.ts';
import { explain } from './errors.ts';
import { fingerprintOf, type Screen } from './screen/model.ts';
import type { Session } from './session.ts';

export interface Glance {
  screen: Screen;
  png?: Buffer;
  /** Why there is no picture. */
  problem?: string;
}

/**
 * A session as an onlooker may see it, without its lock and whatever is running in it. Nothing if the screen changed
 * meanwhile, since the masks would then be another screen's. A blocked transaction is refused.
 */
export async function glance(environment: Environment, session: Session, work: Work): Promise<Glance | undefined> {
  const before = new Driver(environment, session.fork(), work);
  await before.look();
  const { screen } = before;
  const after = new Driver(environment, session.fork(), work);
  // Sent together, so that no action of an operation comes between the picture and the read that vouches for it.
  const [picture] = await Promise.all([
    before.capture().then(
      (png) => ({ png }),
      (error) => ({ problem: explain(error) ?? 'The window gives no picture.' }),
    ),
    after.look(),
  ]);
  return fingerprintOf(after.screen) === fingerprintOf(screen) ? { screen, ...picture } : undefined;
}
