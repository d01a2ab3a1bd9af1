// A phone does not go to sleep in mid-game. Its browser may refuse, and does on plain http.

let lock; // The promise of one.

/** A hidden page loses its lock, so it asks again once it is seen. */
export function stayAwake(wanted) {
  if (!wanted || document.hidden) {
    lock?.then((held) => held?.release());
    lock = undefined;
  } else if (!lock) {
    const asked = navigator.wakeLock?.request("screen").catch(() => {
      if (lock === asked) lock = undefined; // Safari may want a press first.
    });
    lock = asked;
  }
}
