// A post does not say whether I have reposted it, so the page notes each plain repost of mine that it comes across.
import { emit } from './events.js';
import { notify } from './notices.js';
import { api, isMe } from './session.js';

const reposted = new Set();

export const isPlainRepost = (post) => post.kind === 'repost' && !post.text;

export const haveReposted = (post) => reposted.has(post.id);

export function noteReposts(posts) {
  const before = reposted.size;
  for (const post of posts) {
    if (isPlainRepost(post) && post.original && isMe(post.author)) reposted.add(post.original.id);
  }
  if (reposted.size > before) emit('reposts');
}

export async function repost(original) {
  emit('posted', await api.call('POST', '/posts', { repost_of: original.id }));
  reposted.add(original.id);
  emit('reposts');
  notify('Reposted.', () => undoRepost(original));
}

export async function undoRepost(original) {
  await api.call('DELETE', `/posts/${original.id}/repost`);
  reposted.delete(original.id);
  emit('revised', (post) =>
    isPlainRepost(post) && isMe(post.author) && post.original?.id === original.id ? null : post,
  );
  emit('reposts');
  notify('Repost undone.');
}
