import { el } from './dom.js';

/** Links to sibling views, from an object of labels and addresses. */
export function tabs(name, links, current) {
  const items = Object.entries(links).map(([label, href]) => el('a', { href, 'data-control': label }, label));
  return markCurrent(el('nav.tabs', { 'aria-label': name }, items), current);
}

export function markCurrent(navigation, href) {
  for (const link of navigation.querySelectorAll('a')) {
    if (link.getAttribute('href') === href) link.setAttribute('aria-current', 'page');
    else link.removeAttribute('aria-current');
  }
  return navigation;
}
