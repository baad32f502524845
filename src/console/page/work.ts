// The screens, and what is being done in them.
import type { Activity, Shown } from '../messages.ts';
import { byId, element, image } from './dom.ts';

const STATES: Record<Activity['state'], string> = {
  running: 'Running',
  waiting_for_approval: 'Waiting for you',
  cancelling: 'Stopping',
  cancelled: 'Cancelled',
  done: 'Done',
  failed: 'Not completed',
};

export function showScreens(screens: Shown[]): void {
  byId('screens').replaceChildren(
    ...screens.map(({ client, place, title, message, picture, problem }) =>
      element(
        'figure',
        {},
        element(
          'figcaption',
          {},
          title && element('b', {}, title),
          element('span', { className: 'faint' }, [place, client].filter(Boolean).join(' · ')),
        ),
        picture && image(picture, `SAP GUI: ${title}`),
        problem && element('p', { className: 'message' }, problem),
        message && element('p', { className: `message ${message.type}` }, message.text),
      ),
    ),
  );
}

export function showActivities(activities: Activity[]): void {
  byId('activities').replaceChildren(...activities.map(row));
}

function row({ client, title, job, state, startedAt, doing, progress }: Activity): HTMLElement {
  const count = progress && `${progress.done.toLocaleString()} of ${progress.total.toLocaleString()} ${progress.what}`;
  const origin = [new Date(startedAt).toLocaleTimeString(), client, job].filter(Boolean).join(' · ');
  return element(
    'li',
    {},
    element('span', {}, element('code', {}, title), doing && ` ${doing}`),
    element('span', { className: `state ${state}` }, STATES[state]),
    element('small', {}, origin),
    progress && element('small', {}, count),
    progress && element('progress', { max: progress.total || 1, value: progress.done, ariaLabel: count }),
  );
}
