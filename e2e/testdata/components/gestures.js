import * as L from "leaflet";
import mapStyles from "leaflet/dist/leaflet.css";
import { SwipeCell } from "vant/es/swipe-cell/index.mjs";
import cellStyles from "vant/es/swipe-cell/index.css";
import { createApp, h } from "vue";

document.getElementById("app").innerHTML = `<style>${mapStyles}${cellStyles}</style>
  <main id=ready><div id=map style="width:350px;height:250px"></div><div id=list style="width:350px"></div></main>`;

const map = L.map("map").setView([0, 0], 5);
const start = map.getPixelBounds().min.x;
window.model = { get panned() { return map.getPixelBounds().min.x - start; }, cell: "closed" };

const slots = {
  default: () => h("p", { id: "row" }, "Invoice"),
  right: () => h("button", { style: "width:80px;height:100%", onClick: () => (model.cell = "deleted") }, "Delete"),
};
createApp(() => h(SwipeCell, { onOpen: () => (model.cell = "open") }, slots)).mount("#list");
