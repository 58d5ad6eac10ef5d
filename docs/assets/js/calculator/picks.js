// The usual values of a number, on a pad that a tap on its box opens. A finger gets no keyboard until it asks for one.

import { button, make } from "../dom.js";

const MOST_PICKS = 20;

/** @param {FieldSpec} spec */
function usualValues({ ladder, picks: [first, last] = [0, 0] }) {
  const step = Math.sign(last - first);
  const numbers = Array.from({ length: Math.abs(last - first) + 1 }, (_, index) => String(first + index * step));
  return ladder?.slice(0, MOST_PICKS) ?? numbers;
}

/** @param {HTMLInputElement} box @param {FieldSpec} spec @param {(text: string) => void} onPick */
export function offerPicks(box, spec, onPick) {
  const open = () => {
    const field = box.closest(".field");
    if (!field || field.querySelector(".picks")) return;
    const shown = new AbortController();
    const pad = make("div", { className: "picks", role: "group", ariaLabel: `Pick ${box.labels?.[0].textContent}` });
    const close = () => {
      shown.abort();
      pad.remove();
    };
    /** @param {string} label @param {() => void} act @param {string} className */
    const key = (label, act, className) => {
      const tap = () => {
        close();
        act();
      };
      return Object.assign(button(label, tap), { className });
    };
    /**
     * Enter a value, then open the next field's pad if it is alike and empty, since a sheet's scores are copied one
     * after another.
     * @param {string} text
     */
    const pick = (text) => {
      onPick(text);
      const next = field.matches(".editor .field") ? field.nextElementSibling : null;
      const isAlike =
        spec.picks && String(JSON.parse(next?.getAttribute("data-field") ?? "{}").picks) === String(spec.picks);
      if (isAlike && !next?.querySelector("input")?.value) next?.querySelector("input")?.click();
    };
    const keys = usualValues(spec).map((text) =>
      key(text.replace(/^-/, "−"), () => pick(text), text === box.value ? "primary" : ""),
    );
    const type = () => {
      box.focus();
      box.select();
    };
    pad.append(...keys, key("Type", type, "type"));
    field.append(pad);
    pad.scrollIntoView({ block: "nearest" });
    const { signal } = shown;
    /** @param {Event} event */
    const elsewhere = ({ target }) => target === box || pad.contains(/** @type {Node} */ (target)) || close();
    for (const type of ["click", "focusin"]) addEventListener(type, elsewhere, { signal, capture: true });
    addEventListener("keydown", ({ key }) => key === "Escape" && close(), { signal });
    box.addEventListener("input", close, { signal });
  };
  let isFinger = false;
  let wasTyping = false;
  box.addEventListener("pointerdown", ({ pointerType }) => {
    isFinger = pointerType !== "mouse";
    wasTyping = document.activeElement === box;
  });
  box.addEventListener("mousedown", (event) => isFinger && !wasTyping && event.preventDefault());
  // A tap in a box that has the keyboard is placing the caret.
  box.addEventListener("click", ({ isTrusted }) => (wasTyping && isTrusted) || open());
}
