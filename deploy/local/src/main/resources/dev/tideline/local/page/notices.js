import { button, byId, el, fill } from './dom.js';
import { icon } from './icons.js';

const SHOWN_FOR = 10_000;

let timer;
let undoLast;

/** Says what was done, and offers `undo` if there is one. */
export function notify(message, undo) {
  show(el('div.toast', {}, el('span', {}, message), undo && button('quiet', { onclick: undoNow }, 'Undo')));
  undoLast = undo;
}

export function complain(problem) {
  show(el('div.toast.failure', { role: 'alert' }, el('span', {}, problem.message)));
  undoLast = undefined;
}

/** Makes an event listener of an action, so that its failure is shown. */
export const attempt = (action) => () => Promise.resolve().then(action).catch(complain);

export function undoNow() {
  if (!undoLast) return;
  const undo = undoLast;
  dismiss();
  attempt(undo)();
}

/** For screen readers alone. */
export function announce(message) {
  byId('announcer').textContent = message;
}

let waitingUntil = 0;
let waitingTimer;

export function showWait(seconds) {
  const until = Date.now() + seconds * 1000;
  if (until <= waitingUntil) return;
  waitingUntil = until;
  clearTimeout(waitingTimer);
  byId('waiting').textContent = `The server has asked for a pause. Trying again in ${seconds} s.`;
  waitingTimer = setTimeout(() => fill(byId('waiting')), seconds * 1000);
}

function show(toast) {
  dismiss();
  toast.append(button('quiet.round', { 'aria-label': 'Dismiss', onclick: dismiss }, icon('close')));
  fill(byId('toasts'), toast);
  timer = setInterval(() => toast.matches(':hover, :focus-within') || dismiss(), SHOWN_FOR);
}

function dismiss() {
  clearInterval(timer);
  undoLast = undefined;
  if (byId('toasts').contains(document.activeElement)) byId('main').focus({ preventScroll: true });
  fill(byId('toasts'));
}
