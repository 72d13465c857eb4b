// How the parts of the page tell one another what happened.
//
//   posted    a post of mine is new
//   revised   a function from a post to what it is now, or to null if it is gone
//   reread    what feeds hold has changed in a way that only the server knows. If posts have only gone, it comes
//             with a function like that of `revised`, for a home feed that cannot be read again
//   related   a user, after I followed, muted or blocked him, or undid that
//   reposts   I have learnt of a plain repost of mine, or undone one
//   me        my profile has changed
//   request   a call to the API has ended
//   waiting   a call waits for this many seconds, as Retry-After asked

const bus = new EventTarget();

export const emit = (name, detail) => bus.dispatchEvent(new CustomEvent(name, { detail }));

export const on = (name, listener, signal) => bus.addEventListener(name, (event) => listener(event.detail), { signal });
