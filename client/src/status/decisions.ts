// Sends Approve, Deny and Revoke without leaving the page, and only for a button that the person can have meant.

/** How long the buttons are dead after they have moved, as another may now be under the pointer. */
const SETTLE_MS = 600;
const ANSWER_MS = 4000;

let isSending = false;
let settleTimer = 0;

const forms = () => [...document.querySelectorAll<HTMLElement>("form[data-key]")];
const layout = () => forms().map((form) => form.dataset.key);

/** Makes a change to the page. If a form has come or gone, all buttons wait a moment. */
export function guardingButtons(change: () => void): void {
  const before = layout().join();
  change();
  if (layout().join() === before) return;
  document.body.dataset.settling = "";
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => delete document.body.dataset.settling, SETTLE_MS);
}

/** Returns what went wrong, or "". */
async function send(form: HTMLFormElement, action: string): Promise<string> {
  const fields = [...form.querySelectorAll("input")].map((input) => [input.name, input.value]);
  try {
    const response = await fetch(action, {
      method: "POST",
      body: new URLSearchParams(fields),
      redirect: "manual",
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    return response.type === "opaqueredirect" ? "" : await response.text();
  } catch {
    return "The hub did not confirm that. Check Origins once it is back.";
  }
}

export function handleDecisions(refresh: () => Promise<void>): void {
  const problem = document.querySelector("#problem") as Element;
  addEventListener("click", (event) => {
    if (event.detail > 1 && (event.target as Element).closest("form button")) event.preventDefault();
  });
  addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending || "settling" in document.body.dataset) return;
    const form = event.target as HTMLFormElement;
    isSending = true;
    problem.textContent = await send(form, event.submitter?.getAttribute("formaction") ?? form.action);
    isSending = false;
    refresh();
  });
}
