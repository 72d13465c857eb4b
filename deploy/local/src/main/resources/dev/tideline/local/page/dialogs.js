import { button, el } from './dom.js';
import { form, submitButton } from './forms.js';
import { icon } from './icons.js';

/** A modal dialog. `content` is given the function that closes it, which also returns the focus to where it was. */
export function openDialog(title, content, selector = 'dialog') {
  const dialog = el(selector, { 'aria-label': title, onclose: () => dialog.remove() });
  const close = () => dialog.close();
  dialog.append(
    el('h2', {}, title),
    content(close),
    button('quiet.round.dismiss', { 'aria-label': 'Close', onclick: close }, icon('close')),
  );
  document.body.append(dialog);
  dialog.showModal();
}

export const cancelButton = (close) => button('outline', { onclick: close }, 'Cancel');

/** Asks before something that cannot be undone. `afterwards` runs when the dialog has closed. */
export function confirmThen({ title, warning, label, action, afterwards }) {
  openDialog(title, (close) =>
    form(
      'stack',
      async () => {
        await action();
        close();
        afterwards();
      },
      [el('p', {}, warning)],
      el('div.buttons', {}, cancelButton(close), submitButton(label, 'danger')),
    ),
  );
}
