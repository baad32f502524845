import { NOT_ADMITTED, type PageMessage, type State, type Update } from '../messages.ts';
import { byId } from './dom.ts';
import { holdApprovals, showQuestions } from './questions.ts';
import { showActivities, showScreens } from './work.ts';

/** The second half of a double click on Stop must not resume. */
const RESUME_AFTER_MS = 700;
const STOPPED = 'All work is stopped. The assistant can do nothing until you resume.';
const EXPIRED = 'This link has expired or was used before. Sapwright opens a new page when it needs you.';
const ENDED = 'Sapwright has ended, or the connection to it was lost. You can close this page.';

const state: State = { isStopped: false, questions: [], activities: [], screens: [] };
const [stop, notice] = [byId('stop'), byId('notice')];
const main = document.querySelector('main') as HTMLElement;
const ticket = location.hash.slice(1);
history.replaceState(null, '', '/');
window.onhashchange = () => location.reload();

const socket = new WebSocket(`ws://${location.host}`);
const send = (message: PageMessage): void => socket.send(JSON.stringify(message));
const tellVisibility = (): void => send({ type: 'visibility', isVisible: !document.hidden });

// Not a cookie, which would also go to every other port of this computer.
socket.onopen = () => {
  send({ type: 'hello', ticket, key: localStorage.getItem('key') ?? '' });
  tellVisibility();
  document.onvisibilitychange = tellVisibility;
};

socket.onmessage = ({ data }) => {
  const { key, ...update }: Update = JSON.parse(data);
  if (key) localStorage.setItem('key', key);
  Object.assign(state, update);
  main.hidden = stop.hidden = false;
  if (update.isStopped !== undefined) showStop();
  if (update.questions) showQuestions(update.questions, send);
  if (update.activities) showActivities(update.activities);
  if (update.screens) showScreens(update.screens);
  showStatus(statusOf(state));
};

socket.onclose = ({ code }) => {
  document.onvisibilitychange = null;
  main.remove();
  stop.remove();
  showNotice(code === NOT_ADMITTED ? EXPIRED : ENDED);
  showStatus(['Not connected', '']);
};

stop.onclick = () => stop.ariaDisabled !== 'true' && send({ type: state.isStopped ? 'resume' : 'stop' });
window.onfocus = holdApprovals;

// A page that is out of view is opened anew for a question, so the old tab makes way.
const tabs = new BroadcastChannel('tabs');
tabs.onmessage = () => document.hidden && window.close();
if (ticket) socket.addEventListener('message', () => tabs.postMessage('opened'), { once: true });

function showStop(): void {
  stop.textContent = state.isStopped ? 'Resume' : 'Stop';
  stop.className = state.isStopped ? '' : 'stop';
  stop.ariaDisabled = String(state.isStopped);
  if (state.isStopped) setTimeout(() => (stop.ariaDisabled = 'false'), RESUME_AFTER_MS);
  showNotice(state.isStopped ? STOPPED : '');
}

function showNotice(text: string): void {
  notice.hidden = !text;
  notice.textContent = text;
}

function statusOf({ isStopped, questions, activities }: State): [text: string, className: string] {
  if (isStopped) return ['Stopped', 'failed'];
  if (questions.length > 0) return ['Waiting for you', 'waiting_for_approval'];
  return activities.some(({ state }) => state === 'running') ? ['Working', 'running'] : ['Idle', ''];
}

/** Only when it changes, since a screen reader says it each time. */
function showStatus([text, className]: [string, string]): void {
  const status = byId('status');
  if (status.textContent === text) return;
  Object.assign(status, { textContent: text, className: `state ${className}` });
  document.title = `${text} · Sapwright`;
}
