import { label } from "./label.js";

function show() {
  document.querySelector("p").textContent = `Main 0 ${label}`;
}
show();
import.meta.webpackHot.accept("./label.js", show);
