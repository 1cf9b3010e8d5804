// What became of the reader's last action. Good news fades; bad news stays.

import { h, paint } from "./dom.js";

const TOAST_TIME = 5000;
let toastTimer;

export function toast(...message) {
  const box = document.querySelector(".toast[role=status]");
  paint(box, message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => paint(box), TOAST_TIME);
}

/** Without a message, takes the last one down. */
export function alarm(message) {
  const dismiss = h("button", { "data-action": "dismiss" }, "Dismiss");
  paint(document.querySelector(".alarm"), message && [message, dismiss]);
}
