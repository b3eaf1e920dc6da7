// The status page's own script. The hub draws the page; this fetches its live parts again and applies the difference.

const REFRESH_MS = 700;

const filter = document.querySelector("#filter") as HTMLInputElement;
let timer = 0;
let latestRequest = 0;

const keyOf = (node: Node) => (node instanceof HTMLElement ? node.tagName + node.className + node.dataset.key : "");

/** Makes a node's children like another's, leaving alone what is the same, and so its focus, selection and open state. */
function update(shown: Node, wanted: Node): void {
  if (shown instanceof Text && shown.data !== wanted.nodeValue) shown.data = wanted.nodeValue ?? "";
  const unused = [...shown.childNodes];
  const matched = [...wanted.childNodes].map((child) => {
    const at = unused.findIndex((other) => keyOf(other) === keyOf(child));
    const [same] = at < 0 ? [] : unused.splice(at, 1);
    if (same && !same.isEqualNode(child)) update(same, child);
    return same ?? child;
  });
  for (const child of unused) child.remove();
  matched.forEach((child, at) => {
    if (shown.childNodes[at] !== child) shown.insertBefore(child, shown.childNodes[at] ?? null);
  });
}

function show(html: string): void {
  const atTheirEnd = [...document.querySelectorAll(".console")].filter(
    (box) => box.scrollHeight - box.scrollTop - box.clientHeight < 8,
  );
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const part of fresh.querySelectorAll("[data-live]")) update(document.getElementById(part.id) as Element, part);
  for (const box of atTheirEnd) box.scrollTop = box.scrollHeight;
}

function showOffline(reason: string): void {
  document.body.className = "offline";
  const summary = document.querySelector("#summary") as Element;
  if (summary.textContent !== reason) summary.textContent = reason;
}

async function refresh(): Promise<void> {
  clearTimeout(timer);
  if (document.hidden) return;
  const request = ++latestRequest;
  const open = [...document.querySelectorAll<HTMLElement>("[data-page][open]")].map(
    (page) => `&open=${page.dataset.page}`,
  );
  try {
    // The page's own query, which has the token, is passed on as it is written.
    const response = await fetch(
      `?live&filter=${encodeURIComponent(filter.value)}${open.join("")}&${location.search.slice(1)}`,
    );
    const text = await response.text();
    if (request !== latestRequest) return;
    document.body.className = "";
    if (response.ok) show(text);
    else showOffline(text);
  } catch {
    showOffline("The hub does not answer. Retrying…");
  }
  if (request === latestRequest) timer = setTimeout(refresh, REFRESH_MS);
}

async function copy(button: HTMLElement): Promise<void> {
  const text = button.nextElementSibling as HTMLElement;
  getSelection()?.selectAllChildren(text);
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected"; // Only a secure origin may write to the clipboard.
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

addEventListener("click", ({ target }) => target instanceof HTMLElement && "copy" in target.dataset && copy(target));
addEventListener("toggle", refresh, true);
addEventListener("visibilitychange", refresh, true);
filter.addEventListener("input", refresh);
refresh();

export {};
