import { editProfile } from './account.js';
import { nullIf } from './api.js';
import { button, el, fill, keepingFocus } from './dom.js';
import { on } from './events.js';
import { icon } from './icons.js';
import { relationButton, userList } from './lists.js';
import { menuButton } from './menu.js';
import { emptyState } from './pager.js';
import { BLOCK, FOLLOW, MUTE, toggle } from './relations.js';
import { api, isMe } from './session.js';
import { Stream } from './stream.js';
import { tabs } from './tabs.js';
import { counted } from './text.js';
import { avatar, nameOf, pageOf } from './users.js';

export async function profileView(handle, tab, signal) {
  const user = await api.get(`/users/by-handle/${handle}`).catch(nullIf('not_found'));
  if (!user) return el('div.card', {}, emptyState('Not on the chart', `Nobody here is called @${handle}.`));

  const header = el('div.card.profile');
  const draw = (changed) => changed.id === user.id && keepingFocus(header, () => fill(header, headerOf(changed)));
  on('related', draw, signal);
  on('me', draw, signal);
  draw(user);

  const page = pageOf(user);
  const links = { Posts: page, Following: `${page}/following`, Followers: `${page}/followers` };
  const content = tab ? userList(`/users/${user.id}/${tab}`, emptyState('Nobody yet'), signal) : timeline(user, signal);
  return [header, el('div.card', {}, tabs('Profile', links, tab ? `${page}/${tab}` : page), content)];
}

export function postView(id, signal) {
  async function fetchPage() {
    return { posts: [await api.get(`/posts/${id}`).catch(nullIf('not_found'))], next: null };
  }
  const ending = (isEmpty) => isEmpty && emptyState('Washed away', 'This post is deleted, or not for you to see.');
  return el('div.card', {}, el('h1.spoken', {}, 'Post'), new Stream({ fetchPage, ending }, signal).element);
}

function timeline(user, signal) {
  const fetchPage = (before, limit) => api.get(`/feed/authors/${user.id}`, { limit, before });
  const ending = (isEmpty) => (isEmpty ? emptyState('No posts to show') : 'You have reached the first post.');
  return new Stream({ fetchPage, ending, takes: isMe(user) }, signal).element;
}

function headerOf(user) {
  const { followed_by, muted, blocked } = user.relationship ?? {};
  const marks = [followed_by && 'Follows you', muted && 'Muted', blocked && 'Blocked'].filter(Boolean);
  return [
    el('div.cover'),
    avatar(user),
    el('div.buttons', {}, controls(user)),
    el('h1', {}, el('bdi', {}, nameOf(user))),
    el(
      'p.about',
      {},
      el('span.handle', {}, `@${user.handle}`),
      marks.map((mark) => el('span.mark', {}, mark)),
    ),
    el('p.counts', {}, `${counted(user.followers, 'follower')} · ${counted(user.following, 'following', 'following')}`),
  ];
}

function controls(user) {
  if (isMe(user)) return [button('outline', { 'data-control': 'edit', onclick: editProfile }, 'Edit profile')];
  const entries = () => [MUTE, BLOCK].map((relation) => toggle(relation, user));
  return [
    menuButton(
      'outline.round',
      { 'data-control': 'more', 'aria-label': `More about @${user.handle}` },
      icon('more'),
      entries,
    ),
    relationButton(FOLLOW, user),
  ];
}
