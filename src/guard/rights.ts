/** From narrowest to widest. */
export const PROFILES = ['exploration', 'analyst', 'operator', 'full'] as const;
export type Profile = (typeof PROFILES)[number];

/** Kinds of action that ask although they commit nothing. */
export const POINTS = ['batch_fields', 'field_writes', 'transactions', 'all_writes', 'attach'] as const;
export type Point = (typeof POINTS)[number];

/** What the server was started with. No client gets past it. */
export interface Limits {
  readOnly: boolean;
  profile: Profile;
  points: Point[];
}

export function narrower(a: Profile, b: Profile): Profile {
  return PROFILES.indexOf(a) < PROFILES.indexOf(b) ? a : b;
}

/** What one client may do: the server's limits, and whatever it has added to them. */
export class Rights {
  ownPoints: Point[] = [];
  onProfileChange?: () => void;
  private chosen: Profile = 'full';

  constructor(readonly limits: Limits) {}

  get profile(): Profile {
    return narrower(this.chosen, this.limits.profile);
  }

  set profile(profile: Profile) {
    const before = this.profile;
    this.chosen = profile;
    if (this.profile !== before) this.onProfileChange?.();
  }

  get points(): Set<Point> {
    return new Set([...this.limits.points, ...this.ownPoints]);
  }
}
