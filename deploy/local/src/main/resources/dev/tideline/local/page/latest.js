import { sleep } from './api.js';
import { button, el, fill } from './dom.js';
import { on } from './events.js';
import { icon } from './icons.js';
import { announce } from './notices.js';
import { Refresh } from './refresh.js';
import { api } from './session.js';
import { Stream } from './stream.js';
import { counted } from './text.js';

const REFRESH_EVERY = 3000;

/** The home feed, newest first. New posts wait behind a pill, so that nothing moves under the reader. */
export function latestFeed(ending, signal) {
  const refresh = new Refresh();
  /** The posts that refreshes have brought, by ID. */
  const arrived = new Map();
  /** Counts the times that a mute, block or the like has outdated them. */
  let generation = 0;
  const pill = button('pill', { hidden: true, onclick: reveal });
  const stream = new Stream({ fetchPage, takes: true, ending, onChange: updatePill }, signal);

  async function fetchPage(before, limit) {
    const page = await api.get('/feed', { limit, before });
    if (before === undefined) refresh.startAt(page);
    return page;
  }

  function waiting() {
    return [...arrived.values()].filter((post) => stream.lacks(post));
  }

  function updatePill() {
    const count = waiting().length;
    const label = counted(count, 'new post');
    pill.hidden = count === 0;
    if (count > 0 && pill.textContent !== label) announce(label);
    fill(pill, icon('up'), label);
  }

  function reveal() {
    const posts = waiting();
    if (posts.length === 0) return;
    arrived.clear();
    stream.add(posts);
    stream.focus(posts.reduce((a, b) => (BigInt(a.id) > BigInt(b.id) ? a : b)).id);
    scrollTo(0, 0);
  }

  async function poll() {
    for (await sleep(REFRESH_EVERY); !signal.aborted; await sleep(REFRESH_EVERY)) {
      if (document.hidden || !pill.parentElement.checkVisibility()) continue;
      const started = generation;
      // A failed refresh has saved nothing, so the next one makes up for it.
      const posts = await refresh.fetch().catch(() => []);
      if (started !== generation) {
        // They may predate the change, and `newer` has moved past them: only reading again is exact.
        if (posts.length > 0) await stream.reread().catch(() => {});
        continue;
      }
      for (const post of posts) arrived.set(post.id, post);
      updatePill();
    }
  }

  function forgetArrived() {
    generation++;
    arrived.clear();
  }

  function reviseArrived(revise) {
    for (const [id, post] of arrived) {
      const revised = revise(post);
      if (revised) arrived.set(id, revised);
      else arrived.delete(id);
    }
    updatePill();
  }

  on('reread', forgetArrived, signal);
  on('revised', reviseArrived, signal);
  poll();
  return el('div', {}, el('div.pill-dock', {}, pill), stream.element);
}
