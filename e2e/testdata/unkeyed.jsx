// One list in three frameworks, each of which rewrites its rows in place when they are sorted.
import { html, render } from "lit";
import { createRoot } from "react-dom/client";
import { h, render as renderVue } from "vue";

const root = createRoot(document.getElementById("react"));
window.draw = (names) => {
  root.render(
    names.map((name, at) => (
      <div key={String(at)} id={name}>
        {name} <button type="button">Delete</button>
      </div>
    )),
  );
  const rows = names.map((name) => h("li", { id: name }, [h("b", name), h("button", "Delete")]));
  renderVue(h("ul", rows), document.getElementById("vue"));
  const cards = names.map((name) => html`<p id=${name}>User ${name} <button>Delete</button></p>`);
  render(cards, document.getElementById("lit"));
};
