import { cancelButton, openDialog } from './dialogs.js';
import { button, el, field, fill, spoken } from './dom.js';
import { emit } from './events.js';
import { form, submitButton } from './forms.js';
import { icon } from './icons.js';
import { announce, attempt, notify } from './notices.js';
import { fileInput, Picture } from './pictures.js';
import { api } from './session.js';
import { charactersOf } from './text.js';

/** The server's default. It is a setting, so the server has the last word. */
const MOST_CHARACTERS = 500;

/** The form for a new post. */
export function composer() {
  const text = textBox('Your post', 'What has the tide brought in?');
  const link = linkInput();
  const linkField = field('Link', link);
  const attachment = pictureBox();
  const publish = publisher();
  const linkButton = button('quiet', { onclick: () => showLink(linkField.hidden).focus() }, icon('link'), 'Link');

  function showLink(shown) {
    linkField.hidden = !shown;
    linkButton.setAttribute('aria-expanded', String(shown));
    return shown ? link : linkButton;
  }

  async function submit() {
    const words = { text: text.value(), link: link.value.trim() || null };
    // What is sent must be in sight.
    if (words.link) showLink(true);
    const post = await publish({ ...words, ...(await attachment.fields()) });
    text.clear();
    link.value = '';
    showLink(false);
    attachment.clear();
    text.input.focus();
    emit('posted', post);
    announce('Posted.');
  }

  function takePicture(event, transfer) {
    if (transfer.files.length === 0) return;
    event.preventDefault();
    attachment.take(transfer.files[0]);
  }

  const element = form(
    'composer.stack',
    submit,
    [text.input, linkField, attachment.element],
    el('div.buttons', {}, attachment.opener, linkButton, text.counter, submitButton('Post')),
  );
  element.setAttribute('aria-label', 'New post');
  element.addEventListener('paste', (event) => takePicture(event, event.clipboardData));
  element.addEventListener('drop', (event) => takePicture(event, event.dataTransfer));
  element.addEventListener('dragover', (event) => event.preventDefault());
  showLink(false);
  return element;
}

/** `quoted` is the original as it is shown under the text. */
export function repostWithText(original, quoted) {
  const text = textBox('Your text', 'Say something about it');
  const publish = publisher();
  writeInDialog('Repost with text', 'Repost', text, [quoted], async (close) => {
    if (!text.value()) throw Object.assign(new Error('Write something, or repost it as it is.'), { field: 'text' });
    const post = await publish({ repost_of: original.id, text: text.value() });
    close();
    emit('posted', post);
    notify('Reposted with your text.');
  });
}

export function edit(post) {
  const text = textBox('Text', null, post.text);
  const link = post.kind === 'original' && linkInput(post.link);
  writeInDialog('Edit post', 'Save', text, [link && field('Link', link)], async (close) => {
    const changes = { text: text.value(), ...(link && { link: link.value.trim() || null }) };
    const edited = await api.call('PATCH', `/posts/${post.id}`, changes);
    close();
    emit('revised', (shown) => {
      if (shown.id === edited.id) return edited;
      return shown.original?.id === edited.id ? { ...shown, original: { ...edited, original: null } } : shown;
    });
    notify('Saved.');
  });
}

function writeInDialog(title, label, text, below, submit) {
  openDialog(title, (close) =>
    form(
      'stack',
      () => submit(close),
      [text.input, below],
      el('div.buttons', {}, text.counter, cancelButton(close), submitButton(label)),
    ),
  );
}

/** Sends a draft. Sent again after a failure, the same draft has the same Idempotency-Key, so it is posted once. */
function publisher() {
  let last;
  return async (draft) => {
    const body = JSON.stringify(draft);
    if (last?.body !== body) last = { body, key: crypto.getRandomValues(new Uint32Array(4)).join('-') };
    const post = await api.call('POST', '/posts', draft, { 'Idempotency-Key': last.key });
    last = undefined;
    return post;
  };
}

const linkInput = (value) => el('input', { name: 'link', type: 'url', value, placeholder: 'https://', dir: 'ltr' });

function textBox(label, placeholder, initial) {
  const input = el('textarea', { name: 'text', 'aria-label': label, placeholder, dir: 'auto', rows: 2 }, initial);
  const counter = el('span.counter');

  function count() {
    const left = MOST_CHARACTERS - charactersOf(input.value).length;
    if (left < 0 && !counter.matches('.over')) announce('The text is too long.');
    counter.classList.toggle('over', left < 0);
    fill(counter, String(left), spoken(' characters left'));
  }

  input.addEventListener('input', count);
  count();
  return {
    input,
    counter,
    value: () => (input.value.trim() ? input.value : null),
    clear() {
      input.value = '';
      count();
    },
  };
}

function pictureBox() {
  let picture;
  const preview = el('img', { alt: 'The chosen picture' });
  const alt = el('textarea', { name: 'image_alt', dir: 'auto', rows: 2, placeholder: 'For those who cannot see it' });
  const chooser = fileInput(take);
  const opener = button('quiet', { onclick: () => chooser.click() }, icon('picture'), 'Picture');
  const remover = button('quiet.round', { 'aria-label': 'Remove the picture', onclick: remove }, icon('close'));
  const element = el('div.attachment', { hidden: true }, preview, field('Describe the picture', alt), remover, chooser);

  function take(file) {
    attempt(async () => {
      const chosen = await Picture.of(file);
      picture?.release();
      picture = chosen;
      preview.src = picture.preview;
      element.hidden = false;
      alt.focus();
    })();
  }

  function clear() {
    picture?.release();
    picture = undefined;
    alt.value = '';
    element.hidden = true;
  }

  function remove() {
    clear();
    opener.focus();
  }

  const fields = async () => picture && { image_key: await picture.key(), image_alt: alt.value.trim() || null };
  return { element, opener, take, clear, fields };
}
