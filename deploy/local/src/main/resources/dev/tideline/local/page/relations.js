import { emit } from './events.js';
import { notify } from './notices.js';
import { api } from './session.js';

export const FOLLOW = { route: 'follows', flag: 'following', icon: 'person', verbs: ['Follow', 'Unfollow'] };
export const MUTE = { route: 'mutes', flag: 'muted', icon: 'mute', verbs: ['Mute', 'Unmute'] };
export const BLOCK = { route: 'blocks', flag: 'blocked', icon: 'block', verbs: ['Block', 'Unblock'] };

/** The menu entry or button that turns a relation to its opposite. */
export function toggle(relation, user) {
  const holds = user.relationship[relation.flag];
  return {
    icon: relation.icon,
    verb: verbOf(relation, !holds),
    label: `${verbOf(relation, !holds)} @${user.handle}`,
    action: async () => {
      await relate(relation, user, !holds);
      notify(`${verbOf(relation, !holds).replace(/e?$/, 'ed')} @${user.handle}.`, () => undo(relation, user));
    },
  };
}

const verbOf = (relation, wanted) => relation.verbs[wanted ? 0 : 1];

/** A block has also ended my follow, so undoing it follows again. His follow is not mine to bring back. */
async function undo(relation, before) {
  await relate(relation, before, before.relationship[relation.flag]);
  if (relation === BLOCK && before.relationship.following) await relate(FOLLOW, before, true);
}

async function relate(relation, user, wanted) {
  await api.call(wanted ? 'PUT' : 'DELETE', `/${relation.route}/${user.id}`);
  const removes = relation === FOLLOW ? !wanted : wanted;
  emit('reread', removes ? (post) => without(user, relation, post) : null);
  // If he has blocked me, his profile is a 404, and the change is made all the same.
  const assumed = { ...user, relationship: { ...user.relationship, [relation.flag]: wanted } };
  emit('related', await api.get(`/users/${user.id}`).catch(() => assumed));
}

function without(user, relation, post) {
  if (post.author.id === user.id) return null;
  return relation === BLOCK && post.original?.author.id === user.id ? { ...post, original: null } : post;
}

export async function hide(post) {
  await api.call('PUT', `/hidden/${post.id}`);
  emit('reread', (shown) => (shown.id === post.id ? null : shown));
  notify('Hidden from your feeds.', () => unhide(post.id));
}

export async function unhide(id) {
  await api.call('DELETE', `/hidden/${id}`);
  emit('reread');
}
