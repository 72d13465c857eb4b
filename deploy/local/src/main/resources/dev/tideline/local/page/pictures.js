import { request } from './api.js';
import { el } from './dom.js';
import { api } from './session.js';

const TYPES = ['image/jpeg', 'image/png', 'image/webp', 'image/gif'];

/** A hidden input, to be opened with `click()`. */
export function fileInput(onChosen) {
  const input = el('input', { type: 'file', accept: TYPES.join(), hidden: true });
  input.addEventListener('change', () => {
    const [file] = input.files;
    input.value = '';
    if (file) onChosen(file);
  });
  return input;
}

/** A chosen file. It is uploaded once, so that a repeated post has the same body. */
export class Picture {
  #file;
  #size;
  #key;

  static async of(file) {
    const bitmap = TYPES.includes(file.type) && (await createImageBitmap(file).catch(() => null));
    if (!bitmap) throw new Error('That file is not a JPEG, PNG, WebP or GIF picture.');
    const picture = new Picture(file, { width: bitmap.width, height: bitmap.height });
    bitmap.close();
    return picture;
  }

  constructor(file, size) {
    this.#file = file;
    this.#size = size;
    this.preview = URL.createObjectURL(file);
  }

  async key() {
    return (this.#key ??= await this.#upload());
  }

  release() {
    URL.revokeObjectURL(this.preview);
  }

  /** The bytes go straight to the store, and the token does not go with them. */
  async #upload() {
    const file = this.#file;
    const { image_key, upload } = await api.call('POST', '/images', {
      content_type: file.type,
      bytes: file.size,
      ...this.#size,
    });
    const options = { method: upload.method, headers: upload.headers, body: file };
    const reply = await request(upload.url, options, 'presigned URL of the store');
    if (!reply.ok) throw new Error(`The store refused the picture, with status ${reply.status}.`);
    return image_key;
  }
}
