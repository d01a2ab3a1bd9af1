// One poll of a shared table. It is not sent by htmx, whose queue would hold a press behind it.

const LOST = "We have lost touch with the table. Your seat is kept, and we are trying again…";
const PATIENCE_MS = 6000; // Enough for a slow line and a slow server together.
// A click is lost if its control is drawn again before it is let go, so the news waits for the next poll.
const HELD = "#game .end :is(a, button, summary):active";
const trouble = document.getElementById("trouble");

export const sayLost = () => (trouble.textContent = LOST);

/** The table's new HTML; or nothing, if it is as it was. */
export async function askTable(fields) {
  if (fields.silent < Number(document.getElementById("game").dataset.quiet)) return;
  const patience = new AbortController();
  const options = { headers: { "HX-Request": "true" }, signal: patience.signal };
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const answer = await fetch(`poll/?${new URLSearchParams(fields)}`, options);
    if (!answer.ok) throw new Error(answer.statusText);
    if (answer.status === 205 || answer.headers.has("HX-Refresh")) location.reload();
    if (trouble.textContent === LOST) trouble.textContent = "";
    const html = await answer.text();
    if (!document.querySelector(HELD)) return html;
  } catch {
    sayLost();
  }
}
