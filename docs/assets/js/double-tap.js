// A double tap counts once. Its second half would land on whatever the first had brought under the finger.

/** The longest gap in a double tap, from the end of one tap to the start of the next, as on Android. */
const QUICK_MS = 300;
const NEAR_PX = 20;
/** The controls that a double tap counts once on. Steppers and tick boxes stay put, so may be tapped quickly. */
const MOVES_ON = "a, button:not([data-step]), [type=radio]";

/** @type {MouseEvent | undefined} */
let last;
let isSecondTap = false;

/** @param {PointerEvent} press */
function onPress({ timeStamp, clientX, clientY }) {
  const distance = last ? Math.hypot(clientX - last.clientX, clientY - last.clientY) : Number.POSITIVE_INFINITY;
  isSecondTap = distance < NEAR_PX && timeStamp - (last?.timeStamp ?? 0) < QUICK_MS;
}

/**
 * Swallow the second half of a double tap. A click from the keyboard or a script has no count, and is let through.
 * @param {MouseEvent} event
 */
function onTap(event) {
  if (!event.detail) return;
  if (isSecondTap) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    last = event.target instanceof Element && event.target.closest(MOVES_ON) ? event : undefined;
  }
}

addEventListener("pointerdown", onPress, { capture: true });
// The first of these would give the focus, and bring up the keyboard.
addEventListener("mousedown", onTap, { capture: true });
addEventListener("click", onTap, { capture: true });
