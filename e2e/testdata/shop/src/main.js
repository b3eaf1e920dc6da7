import "./style.css";
import { total } from "./cart.ts";

let sum = total;
const status = document.querySelector("#status");

document.querySelector("#pay").addEventListener("click", async () => {
  const due = sum([{ name: "tea" }]);
  const response = await fetch("/api/ordr", { method: "POST", body: JSON.stringify({ due }) });
  status.textContent = response.ok ? `Paid ${due}` : "Sorry";
});

import.meta.hot?.accept("./cart.ts", (edited) => {
  sum = edited.total;
  status.textContent = "Cart updated";
});
