import { byId, el } from './dom.js';
import { on } from './events.js';
import { complain, notify } from './notices.js';
import { Pager } from './pager.js';
import { canShow, renderPost, subjectOf } from './post.js';
import { haveReposted, noteReposts } from './reposts.js';

const PAGE = 20;
const LARGEST_PAGE = 100;

/** IDs do not fit a JavaScript number. */
const newestFirst = (a, b) => (BigInt(a.id) > BigInt(b.id) ? -1 : 1);

/** An endless list of posts that keeps up with what I do to them. */
export class Stream {
  element;
  #source;
  #list = el('div.posts');
  #pager;
  #posts = [];
  /** By ID: the element, and the JSON that it was made from. */
  #drawn = new Map();
  #everShown = new Set();
  /** The cursor: undefined before the first page, and null after the last. */
  #next;

  /**
   * @param source.fetchPage (cursor, limit) => promise of {posts, next}
   * @param source.ranked whether the order is the server's, and not that of the IDs
   * @param source.takes whether a new post of mine belongs here
   * @param source.ending (isEmpty) => what to show below the last post
   * @param source.onChange called when the posts or the cursor have changed
   */
  constructor(source, signal) {
    this.#source = source;
    this.#pager = new Pager(
      () => this.#loadPage(),
      () => source.ending(this.#posts.length === 0),
      signal,
    );
    this.element = el('div', {}, this.#list, this.#pager.element);
    on('posted', (post) => source.takes && this.add([post]), signal);
    const revise = (revision) => this.#change((posts) => posts.map(revision));
    on('revised', revise, signal);
    on('reposts', () => this.#draw(), signal);
    // Reading a ranking again makes a new one, which would move every post under the reader.
    on('reread', (removal) => (source.ranked && removal ? revise(removal) : this.reread().catch(complain)), signal);
  }

  /** Whether a post is new to this list, and scrolling down would not come to it. */
  lacks(post) {
    const reached = this.#next === null || (this.#next !== undefined && BigInt(post.id) >= BigInt(this.#next));
    return reached && canShow(post) && !this.#everShown.has(post.id);
  }

  add(posts) {
    this.#change((shown) => [...posts, ...shown]);
  }

  focus(id) {
    this.#drawn.get(id)?.element.focus({ preventScroll: true });
  }

  /** Reads the list again to the same length, because a refresh brings no removals and no old posts. */
  reread(length = this.#posts.length) {
    return this.#pager.inTurn(async () => {
      const posts = [];
      let next;
      do {
        const page = await this.#source.fetchPage(next, Math.min(LARGEST_PAGE, Math.max(PAGE, length - posts.length)));
        posts.push(...page.posts);
        next = page.next;
      } while (next !== null && posts.length < length);
      this.#next = next;
      this.#show(posts);
      this.#pager.settle(next !== null);
    });
  }

  async #loadPage() {
    if (this.#next === null) return false;
    try {
      const page = await this.#source.fetchPage(this.#next, PAGE);
      this.#next = page.next;
      this.#show([...this.#posts, ...page.posts]);
      return page.next !== null;
    } catch (problem) {
      if (problem.code !== 'cursor_expired') throw problem;
      this.#next = undefined;
      this.#show([]);
      scrollTo(0, 0);
      notify('That ranking has expired, so here is a new one.');
      return this.#loadPage();
    }
  }

  /** Applies it at once, and again after any page that was under way and may not know of it. */
  #change(change) {
    const apply = () => {
      this.#show(change(this.#posts));
      if (this.#next === null) this.#pager.settle(false);
    };
    apply();
    this.#pager.inTurn(apply);
  }

  #show(posts) {
    this.#posts = [...new Map(posts.filter(canShow).map((post) => [post.id, post])).values()];
    if (!this.#source.ranked) this.#posts.sort(newestFirst);
    for (const post of this.#posts) this.#everShown.add(post.id);
    noteReposts(this.#posts);
    this.#draw();
    this.#source.onChange?.();
  }

  /** Touches only the elements that have changed, so that the scroll position and the focus stay. */
  #draw() {
    const restoreFocus = this.#noteFocus();
    const before = this.#drawn;
    this.#drawn = new Map(
      this.#posts.map((post) => {
        const json = JSON.stringify([post, haveReposted(subjectOf(post))]);
        const old = before.get(post.id);
        return [post.id, old?.json === json ? old : { json, element: renderPost(post) }];
      }),
    );
    for (const [id, old] of before) if (this.#drawn.get(id) !== old) old.element.remove();
    let place = this.#list.firstChild;
    for (const { element } of this.#drawn.values()) {
      if (element === place) place = place.nextSibling;
      else this.#list.insertBefore(element, place);
    }
    restoreFocus();
  }

  /** If the focused control is drawn anew it gets the focus back. If its post is gone, the next post does. */
  #noteFocus() {
    const focused = document.activeElement;
    const article = this.#list.contains(focused) && focused.closest('article');
    if (!article) return () => {};
    const index = [...this.#list.children].indexOf(article);
    return () => {
      if (document.activeElement === focused) return;
      const same = this.#drawn.get(article.dataset.id)?.element;
      const control = same?.querySelector(`[data-control="${focused.dataset.control}"]`);
      const neighbour = this.#list.children[index] ?? this.#list.lastChild;
      (control ?? same ?? neighbour ?? byId('main')).focus({ preventScroll: true });
    };
  }
}
