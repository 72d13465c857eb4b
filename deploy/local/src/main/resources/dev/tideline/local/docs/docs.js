"use strict";

const form = document.getElementById("sign-in");
const signedIn = document.getElementById("signed-in");

const ui = SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#api",
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null,
  onComplete: signIn,
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  signIn();
});

/** Gets a development token, which every request from this page then carries. */
async function signIn() {
  const subject = form.elements.subject.value;
  try {
    const reply = await fetch("/dev/token", { method: "POST", body: JSON.stringify({ subject }) });
    const grant = await reply.json();
    if (!reply.ok) throw new Error(grant.detail);
    ui.preauthorizeApiKey("bearer", grant.access_token);
    signedIn.textContent = `Signed in as ${subject}.`;
  } catch (failure) {
    signedIn.textContent = `Could not sign in: ${failure.message}`;
  }
}
