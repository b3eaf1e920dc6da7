import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import theme from "@shoelace-style/shoelace/dist/themes/light.styles.js";
import Sortable from "sortablejs";
import { createApp, reactive } from "vue/dist/vue.esm-browser.prod.js";

const list = (id) => `<div id=${id}>${[..."abc"].map((item) => `<div class=${item} style="height:30px">${item}</div>`).join("")}</div>`;
document.getElementById("app").innerHTML = `<main id=ready><style>${theme.cssText}</style>
  <div id=vue>
    <input id=title v-model="model.title" @keyup.enter="model.entered = model.title"><input id=lazy v-model.lazy="model.lazy">
    <input id=done type=checkbox v-model="model.done"><select id=rank v-model="model.rank"><option>1<option>2</select>
  </div>
  <form id=order>
    <sl-input name=who label=Who></sl-input><sl-checkbox name=gift>Gift</sl-checkbox>
    <sl-select name=wrap label=Wrap><sl-option value=paper>Paper</sl-option><sl-option value=cloth>Cloth</sl-option></sl-select>
    <sl-button type=submit>Order</sl-button>
  </form>
  ${list("native")}${list("fallback")}
</main>`;

const model = reactive({ title: "old", rank: "1" });
window.model = model;
createApp({ data: () => ({ model }) }).mount("#vue");

document.getElementById("order").addEventListener("submit", (event) => {
  event.preventDefault();
  model.order = `${new URLSearchParams(new FormData(event.target))}`;
});
for (const id of ["native", "fallback"]) {
  const el = document.getElementById(id);
  Sortable.create(el, { animation: 150, forceFallback: id === "fallback", onEnd: () => (model[id] = el.textContent) });
}
