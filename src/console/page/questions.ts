import type { Asked, Command } from '../messages.ts';
import { commitFacts } from './commit.ts';
import { byId, element, image } from './dom.ts';

/** A click or key that was meant for what stood here before must not approve. */
const UNARMED_MS = 700;

const cards = new Map<string, HTMLElement>();
let arming: number | undefined;

/** A card stays untouched for as long as its question is open, with its focus and what was ticked. */
export function showQuestions(questions: Asked[], send: (command: Command) => void): void {
  for (const [id, card] of cards) {
    if (questions.some((question) => question.id === id)) continue;
    if (card.contains(document.activeElement)) byId('approvals').focus();
    card.remove();
    cards.delete(id);
  }
  for (const question of questions.filter(({ id }) => !cards.has(id))) {
    const card = cardOf(question, send);
    byId('questions').append(card);
    cards.set(question.id, card);
    if (cards.size > 1) continue;
    scrollTo(0, 0);
    // Never a button, and never away from Stop.
    if (document.activeElement !== byId('stop')) card.focus({ preventScroll: true });
  }
  holdApprovals();
}

export function holdApprovals(): void {
  const mark = (isHeld: boolean): void => {
    for (const button of document.querySelectorAll('.approve')) button.ariaDisabled = String(isHeld);
  };
  mark(true);
  clearTimeout(arming);
  arming = setTimeout(() => mark(false), UNARMED_MS);
}

function cardOf(question: Asked, send: (command: Command) => void): HTMLElement {
  const { id, client, commit, message, options, rememberable } = question;
  const [firstLine = '', ...lines] = message.split('\n');
  const title = commit ? `${commit.action} in ${commit.system}?` : firstLine;
  const rest = lines.join('\n').trim();
  const radios =
    options?.map(({ value }) => element('input', { type: 'radio', name: id, value, required: true })) ?? [];
  const remember = element('input', { type: 'checkbox' });
  const approve = element('button', { type: 'button', className: 'approve' }, 'Approve');
  const decline = element('button', { type: 'button' }, 'Decline');
  decline.onclick = () => send({ type: 'answer', id, approved: false });
  approve.onclick = () => {
    if (approve.ariaDisabled === 'true' || radios[0]?.reportValidity() === false) return;
    const choice = radios.find(({ checked }) => checked)?.value;
    send({ type: 'answer', id, approved: true, choice, remember: remember.checked });
  };
  return element(
    'article',
    { tabIndex: -1, ariaLabel: title },
    element('p', { className: 'faint' }, `${client} asks`),
    element('h3', {}, title),
    ...(commit ? commitFacts(commit) : [rest && element('pre', {}, rest)]),
    ...unreadablePopup(question),
    options &&
      element(
        'div',
        { role: 'radiogroup', ariaLabel: title },
        ...options.map((option, index) => element('label', {}, radios[index], option.title)),
      ),
    rememberable && element('label', {}, remember, 'Harmless here, remember it'),
    element('footer', {}, decline, approve),
  );
}

function unreadablePopup({ commit, picture }: Asked): HTMLElement[] {
  const warning = (advice: string): HTMLElement =>
    element('p', { className: 'message W' }, `The text of this popup cannot be read. ${advice}`);
  if (picture) return [warning('Read it in the picture, or in SAP GUI.'), image(picture, 'The popup in SAP GUI')];
  return commit?.popup?.readable === false ? [warning('Look at SAP GUI before you answer.')] : [];
}
