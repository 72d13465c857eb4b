import { api } from './session.js';

/**
 * Fetches what has come into the home feed, by the API's protocol: `after` stays the same while `next` is followed,
 * and only when the last page has come is the first page's `newer` saved. `newer` may lie below posts that were
 * already seen, so the caller drops repeats by ID.
 */
export class Refresh {
  #newer;

  /** Takes the feed's very first page as the starting point. */
  startAt(page) {
    this.#newer ??= page.newer;
  }

  async fetch() {
    const after = this.#newer;
    if (after === undefined) return [];
    const first = await api.get('/feed', { limit: 100, after });
    const posts = [...first.posts];
    for (let page = first; page.next !== null;) {
      page = await api.get('/feed', { limit: 100, after, before: page.next });
      posts.push(...page.posts);
    }
    this.#newer = first.newer;
    return posts;
  }
}
