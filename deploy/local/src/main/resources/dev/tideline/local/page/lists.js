import { button, el, fill, keepingFocus } from './dom.js';
import { on } from './events.js';
import { attempt } from './notices.js';
import { Pager } from './pager.js';
import { BLOCK, FOLLOW, toggle } from './relations.js';
import { api } from './session.js';
import { badge, pageOf } from './users.js';

/** An endless list. `rowsOf` gives, or promises, the items of one reply. */
export function pagedList(path, rowsOf, empty, signal) {
  const list = el('ul.rows');
  let cursor;
  async function loadPage() {
    const page = await api.get(path, { limit: 30, cursor });
    list.append(...(await rowsOf(page)));
    cursor = page.next;
    return cursor !== null;
  }
  return el('div', {}, list, new Pager(loadPage, () => !list.firstChild && empty, signal).element);
}

export const userList = (path, empty, signal, relation) =>
  pagedList(path, ({ users }) => users.map((user) => userRow(user, signal, relation)), empty, signal);

/** A person, and the button for one relation. The row stays when that ends, so a slip is one press from undone. */
export function userRow(user, signal, relation = FOLLOW) {
  const row = el('li');
  const draw = (current) =>
    keepingFocus(row, () =>
      fill(
        row,
        el('a.badge', { href: pageOf(current), 'data-control': 'user' }, badge(current)),
        current.relationship && relationButton(relation, current),
      ),
    );
  on('related', (changed) => changed.id === user.id && draw(changed), signal);
  draw(user);
  return row;
}

export function relationButton(wanted, user) {
  const relation = wanted === FOLLOW && user.relationship.blocked ? BLOCK : wanted;
  const { verb, label, action } = toggle(relation, user);
  const look = verb === 'Follow' ? 'primary' : 'outline';
  return button(look, { 'aria-label': label, 'data-control': 'relation', onclick: attempt(action) }, verb);
}
