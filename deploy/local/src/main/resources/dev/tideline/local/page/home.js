import { composer } from './composer.js';
import { button, el, fill } from './dom.js';
import { on } from './events.js';
import { latestFeed } from './latest.js';
import { attempt } from './notices.js';
import { emptyState } from './pager.js';
import { api, me } from './session.js';
import { Stream } from './stream.js';
import { markCurrent, tabs } from './tabs.js';
import { avatar } from './users.js';

/** The home view. It is only hidden while another is shown, so that the draft and the place in the feed stay. */
export class Home {
  #tabs = tabs('Order', { Latest: '#/', Ranked: '#/ranked' });
  #feed = el('div');
  #order;
  #lifetime;

  constructor() {
    const portrait = el('div.portrait', {}, avatar(me));
    on('me', () => fill(portrait, avatar(me)));
    this.element = el(
      'section.view',
      {},
      el('h1.spoken', {}, 'Home'),
      el('div.card.writing', {}, portrait, composer()),
      el('div.card', {}, this.#tabs, this.#feed),
    );
  }

  /** Returns whether that order was on show already. */
  show(order) {
    markCurrent(this.#tabs, order === 'ranked' ? '#/ranked' : '#/');
    if (order === this.#order) return true;
    this.#order = order;
    this.#lifetime?.abort();
    this.#lifetime = new AbortController();
    const { signal } = this.#lifetime;
    fill(
      this.#feed,
      order === 'ranked' ? rankedFeed(signal) : latestFeed(ending('You have reached the first post.'), signal),
    );
    return false;
  }
}

function rankedFeed(signal) {
  const stream = new Stream(
    {
      fetchPage: (cursor, limit) => api.get('/feed/ranked', { limit, cursor }),
      ranked: true,
      takes: true,
      ending: ending('That is the whole ranking. Latest goes further back.'),
    },
    signal,
  );
  const again = button('quiet', { onclick: attempt(() => stream.reread(0)) }, 'Rank again');
  const note = 'Recent posts, mutual follows and those who rarely post come first.';
  return [el('p.note', {}, el('span', {}, note), again), stream.element];
}

const ending = (lastWords) => (isEmpty) =>
  isEmpty
    ? emptyState(
        'The tide is out',
        'Write a post, or follow somebody, and it will wash up here.',
        el('a.outline', { href: '#/people' }, 'Find people'),
      )
    : lastWords;
