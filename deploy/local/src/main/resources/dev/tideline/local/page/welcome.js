import { Api } from './api.js';
import { button, el, field, fill } from './dom.js';
import { checkedHandle, form, handleInput, submitButton } from './forms.js';
import { accounts, profileOf, signIn } from './session.js';
import { badge } from './users.js';

export function welcomeView() {
  const choices = el('div', {}, el('div.list-end', {}, el('span.swell')));
  accounts().then(
    (found) => fill(choices, choicesOf(found)),
    (problem) => fill(choices, el('p.error', { role: 'alert' }, problem.message)),
  );
  return [
    el('section.card.padded.stack', {}, el('h1', {}, 'Who will you be?'), choices),
    el('section.card.padded.stack', {}, el('h2', {}, 'Or be somebody new'), newcomer()),
    el(
      'p.small-print',
      {},
      'Nowhere Bay and everybody in it are made up. There are no passwords: this development stack signs a token ',
      'for anybody. The page is a plain client of ',
      el('a', { href: '/docs' }, 'the public API'),
      '.',
    ),
  ];
}

function choicesOf(found) {
  if (found.length === 0) return el('p.hint', {}, 'Nobody lives here yet. You can be the first.');
  const choice = ({ subject, user }) => el('li', {}, button('badge', { onclick: () => signIn(subject) }, badge(user)));
  return el('ul.choices', {}, found.map(choice));
}

/** The handle is also the token's subject, so the same user can be reached with curl. */
function newcomer() {
  const handle = handleInput();
  const name = el('input', { name: 'display_name', dir: 'auto', autocomplete: 'off' });

  async function submit() {
    const api = new Api(checkedHandle(handle));
    if (!(await profileOf(api))) {
      await api.call('PUT', '/users/me', { handle: api.subject, display_name: name.value.trim() });
    }
    signIn(api.subject);
  }

  return form('stack', submit, [
    el('div.inline', {}, field('Handle', handle), field('Name (optional)', name), submitButton('Come ashore')),
  ]);
}
