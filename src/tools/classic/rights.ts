import { z } from 'zod';
import { narrower, POINTS, type Point, PROFILES } from '../../guard/rights.ts';
import { approvedOnly } from '../../sap/errors.ts';
import { json, tool } from '../tool.ts';

const TAGS = {
  exploration: ['read'],
  analyst: ['read', 'write'],
  operator: ['read', 'write'],
  full: ['destructive', 'read', 'write'],
};

export const setPolicyProfile = tool({
  name: 'sap_set_policy_profile',
  toolsets: ['classic'],
  description: 'Limit this client: exploration reads, analyst also runs reports. Widening asks the user.',
  access: 'read',
  input: z.strictObject({ profile: z.enum(PROFILES) }),
  async run({ profile: requested }, { client: { rights }, work }) {
    const wanted = narrower(requested, rights.limits.profile);
    // The two widest allow the same.
    if (narrower(wanted, 'operator') !== narrower(narrower(wanted, rights.profile), 'operator')) {
      const message = `Widen the assistant's SAP profile from ${rights.profile} to ${wanted}?`;
      const question = { point: 'profile', yes: 'Yes, widen it', message };
      approvedOnly(await work.ask(question), question);
    }
    rights.profile = wanted;
    return json({
      profile: wanted,
      requested_profile: requested,
      server_profile_floor: rights.limits.profile,
      enabled_tags: TAGS[wanted],
      message: `The profile is ${wanted}${wanted === requested ? '' : ', which is the most that the server allows'}.`,
    });
  },
});

export const setConfirmationPoints = tool({
  name: 'sap_set_confirmation_points',
  toolsets: ['classic'],
  description: 'Set what else the user is asked about. Saving always asks. Removing a point asks the user.',
  access: 'read',
  input: z.strictObject({ points: z.array(z.enum(POINTS)) }),
  async run({ points }, { client: { rights }, work }) {
    const isFloor = (point: Point): boolean => rights.limits.points.includes(point);
    const removed = rights.ownPoints.filter((point) => !points.includes(point)).sort();
    let kept: Point[] = [];
    if (removed.length > 0) {
      const message = `Stop asking about: ${removed.join(', ')}?`;
      const question = { point: 'remove_points', yes: 'Yes, turn it off', message };
      const response = await work.ask(question);
      if (response.answer === 'unreachable') approvedOnly(response, question);
      if (response.answer !== 'approved') kept = removed;
    }
    // A point that another call added while the question was open was not in it.
    const added = rights.ownPoints.filter((point) => !removed.includes(point));
    rights.ownPoints = [...new Set([...points, ...kept, ...added])].filter((point) => !isFloor(point));
    const active = [...rights.points, 'save' as const].sort();
    return json({
      points: active.map((point) => ({
        point,
        source: point === 'save' ? 'always-on' : isFloor(point) ? 'server-floor' : 'session',
      })),
      active,
      removal_declined: kept,
      always_on: ['save'],
      settable: POINTS.toSorted(),
      message: `The user is asked about: ${active.join(', ')}.`,
    });
  },
});
