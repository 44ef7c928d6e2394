// The room's link: keeping up when its secret changes, and passing it on.

import { make } from "./dom.js";

let link = location.href;

// The room lists a link for each gateway. Ours has this page's address, or is the only one.
export function followLinks(links) {
  const ours = links.find((each) => URL.canParse?.(each) && new URL(each).origin === location.origin);
  link = ours ?? (links.length === 1 ? links[0] : location.href);
  const secret = link.split("#")[1];
  if (secret) history.replaceState(null, "", `#${secret}`);
}

export function linkBox() {
  const input = make("input", { value: link, readOnly: true, onfocus: () => input.select() });
  input.setAttribute("aria-label", "The link");
  const button = make("button", { className: "primary" }, navigator.share ? "Share" : "Copy");
  button.onclick = () => {
    if (navigator.share) return navigator.share({ url: link }).catch(() => {});
    // The clipboard's own interface needs HTTPS, which a local link lacks.
    input.focus();
    if (document.execCommand("copy")) button.textContent = "Copied";
  };
  return make("div", { className: "entry" }, input, button);
}
