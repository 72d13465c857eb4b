import { button, byId, el } from './dom.js';
import { icon } from './icons.js';
import { attempt } from './notices.js';

const GAP = 6;

/** A button that opens a menu. `entries` gives, or promises, a list of `{icon, label, action}`. */
export function menuButton(selector, attributes, content, entries) {
  let menu;
  let wasOpen = false;
  const opener = button(
    selector,
    {
      ...attributes,
      'aria-haspopup': 'menu',
      'aria-expanded': 'false',
      // The browser closes an open menu before the click arrives, which must not open it again.
      onpointerdown: () => (wasOpen = Boolean(menu?.isConnected)),
      onclick: attempt(async () => {
        const items = !wasOpen && (await entries());
        wasOpen = false;
        if (items && opener.isConnected) menu = openMenu(opener, items.filter(Boolean));
      }),
    },
    content,
  );
  return opener;
}

function openMenu(opener, entries) {
  const items = entries.map(({ icon: name, label, action }) =>
    button('item', { role: 'menuitem', tabindex: -1, onclick: () => choose(action) }, icon(name), label),
  );
  const menu = el('div.menu', { role: 'menu', popover: 'auto', onkeydown, ontoggle }, items);

  function close() {
    menu.hidePopover();
    opener.focus({ preventScroll: true });
  }

  function choose(action) {
    close();
    attempt(action)();
  }

  function ontoggle({ newState }) {
    opener.setAttribute('aria-expanded', String(newState === 'open'));
    if (newState === 'closed') menu.remove();
  }

  function onkeydown(event) {
    const at = items.indexOf(document.activeElement);
    const target = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (target !== undefined) {
      event.preventDefault();
      items.at(target % items.length).focus();
    } else if (event.key === 'Tab' || event.key === 'Escape') {
      close();
    }
  }

  byId('main').append(menu);
  menu.showPopover();
  place(menu, opener.getBoundingClientRect());
  items[0].focus({ preventScroll: true });
  return menu;
}

function place(menu, anchor) {
  const { offsetWidth: width, offsetHeight: height } = menu;
  const fitsBelow = anchor.bottom + GAP + height < innerHeight;
  const left = anchor.left < innerWidth / 2 ? anchor.left : anchor.right - width;
  menu.style.left = `${scrollX + Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`;
  menu.style.top = `${scrollY + (fitsBelow ? anchor.bottom + GAP : anchor.top - GAP - height)}px`;
}
