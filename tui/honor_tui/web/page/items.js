// Shows the gateway's items: text, rows, buttons and the like. See items.py.

import { ask } from "./ask.js";
import { make, pieces } from "./dom.js";
import { linkBox } from "./link.js";
import { press } from "./socket.js";

const span = (className, line) => line && make("span", { className }, ...pieces(line));

const MAKERS = {
  card: ({ title }) =>
    make("section", { className: "card" }, title && make("h2", {}, title), make("div", { className: "list" })),
  group: ({ style }) => make("div", { className: style }),
  text: ({ line, style }) => make("p", { className: `text ${style}` }, ...pieces(line)),
  link: linkBox,

  row: ({ line, note, end, item, me }) =>
    make(
      "div",
      { className: me ? "row me" : "row" },
      span("", line),
      span("note", note),
      span("end", end),
      item && MAKERS[item.kind](item),
    ),

  image: ({ src, name, line, style }) =>
    make("figure", { className: style }, make("img", { src, alt: name }), make("figcaption", {}, ...pieces(line))),

  button({ id, label, style = "", name = null, ask: question, wait = 0 }) {
    const act = () => press(id);
    const onclick = question ? () => ask(question, label, act) : act;
    const button = make("button", { className: style, onclick }, label);
    if (name) button.setAttribute("aria-label", name);
    if (wait) {
      button.disabled = true;
      setTimeout(() => (button.disabled = false), wait);
    }
    return button;
  },

  choice({ id, line, options, value, help, name }) {
    const select = make("select", {}, ...options.map(([key, text]) => new Option(text, key)));
    select.value = value;
    select.setAttribute("aria-label", name || span("", line).textContent);
    select.onchange = () => {
      press(id, select.value);
      // It shows the room's value, which changes only if the room agrees.
      select.value = value;
    };
    return make("label", { className: "choice" }, span("", line), select, help && make("p", {}, help));
  },

  field({ id, button, value, longest, tall }) {
    const input = make(tall ? "textarea" : "input", { value, maxLength: longest, dir: "auto" });
    const onsubmit = (event) => {
      event.preventDefault();
      press(id, input.value);
    };
    const parts = [make("label", {}, id, input), make("button", {}, button)];
    return make("form", { className: tall ? "field tall" : "field", onsubmit }, ...parts);
  },
};

// An item that has not changed keeps its element, and so its focus and whatever is typed in it.
export function showItems(parent, items) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  const focusedId = focused && focused.closest("[data-id]")?.dataset.id;
  const spare = [...parent.children];
  const elements = items.map((item) => {
    const key = JSON.stringify({ ...item, items: null });
    const at = spare.findIndex((element) => element.key === key);
    const element = at < 0 ? Object.assign(MAKERS[item.kind](item), { key }) : spare.splice(at, 1)[0];
    if (item.id) element.dataset.id = item.id;
    if (item.items) showItems(item.kind === "card" ? element.lastChild : element, item.items);
    return element;
  });
  for (const element of spare) element.remove();
  elements.forEach((element, at) => {
    if (parent.children[at] !== element) parent.insertBefore(element, parent.children[at] ?? null);
  });
  if (focusedId && !focused.isConnected) {
    elements.find((element) => element.dataset.id === focusedId)?.querySelector("select")?.focus();
  }
}
