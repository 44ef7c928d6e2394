// Making elements. Text only ever becomes text nodes.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

// A line from the gateway: strings, and [text, bold, colour on dark, colour on light].
export function pieces(line = []) {
  return line.map((piece) => {
    if (typeof piece === "string") return piece;
    const [text, bold, dark = "", light = ""] = piece;
    const element = make(bold ? "b" : "span", { className: "ink" }, text);
    element.style.setProperty("--dark", dark);
    element.style.setProperty("--light", light);
    return element;
  });
}

// Sends a one-line form. `take` returns whether the text was sent.
export function onEntry(form, take) {
  const input = form.querySelector("input");
  // An input method's Enter only confirms what it is composing. Safari says so by 229 alone.
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
  });
  // The soft keyboard stays up for the next line.
  form.querySelector("button").addEventListener("mousedown", (event) => event.preventDefault());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim() && take(input.value)) input.value = "";
  });
  return input;
}
