// The second tap of a double tap would land on whatever the first one brought up, so it is ignored.

const DOUBLE_TAP = { milliseconds: 600, pixels: 20 };
let lastTap = { timeStamp: -Infinity };

addEventListener(
  "click",
  (tap) => {
    if (!tap.detail || !tap.target.closest?.(".stButton, .stFormSubmitButton, .dc-once")) return;
    const isNear = Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY) < DOUBLE_TAP.pixels;
    if (isNear && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds) {
      tap.stopPropagation();
      tap.preventDefault();
    } else {
      lastTap = tap;
    }
  },
  true,
);
