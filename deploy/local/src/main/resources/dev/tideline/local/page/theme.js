import { byId, fill } from './dom.js';
import { icon } from './icons.js';

const CHOICE = 'tideline.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** The page follows the system, unless the button has chosen the opposite. */
export function offerThemes() {
  const toggle = fill(byId('theme'), icon('moon'));
  const system = () => (systemIsDark.matches ? 'dark' : 'light');

  function apply() {
    const theme = localStorage.getItem(CHOICE) ?? system();
    document.documentElement.dataset.theme = theme;
    toggle.setAttribute('aria-pressed', String(theme === 'dark'));
  }

  toggle.addEventListener('click', () => {
    const wanted = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
    if (wanted === system()) localStorage.removeItem(CHOICE);
    else localStorage.setItem(CHOICE, wanted);
    apply();
  });
  systemIsDark.addEventListener('change', apply);
  apply();
}
