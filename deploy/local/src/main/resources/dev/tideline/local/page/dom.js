// The only way this page makes elements. Strings become text nodes, so nothing is ever parsed as markup.

/** `el('a.card', {href, onclick}, child, ...)`. Attributes and children that are null or false are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? '' : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

export const byId = (id) => document.getElementById(id);

export const button = (selector, attributes, ...children) =>
  el(`button.${selector}`, { type: 'button', ...attributes }, ...children);

/** Text for screen readers alone. */
export const spoken = (text) => el('span.spoken', {}, text);

export const field = (label, input) => el('label.field', {}, el('span', {}, label), input);

/** Runs a change that rebuilds part of `container`, and gives the focus to the control with the same `data-control`. */
export function keepingFocus(container, change) {
  const control = container.contains(document.activeElement) && document.activeElement.dataset.control;
  change();
  if (control) container.querySelector(`[data-control="${control}"]`)?.focus({ preventScroll: true });
}
