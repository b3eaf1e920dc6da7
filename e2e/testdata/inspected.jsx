import { createRoot } from "react-dom/client";
import { createApp, h } from "vue";

function Buy() {
  return <b id="buy">Buy</b>;
}

const Cart = () => <Buy />;
createRoot(document.querySelector("#react")).render(<Cart />);

// Vue's compiler adds __file to a single-file component.
const Total = { __file: "/src/Total.vue", render: () => h("b", { id: "total" }, "12") };
createApp({ name: "Shop", render: () => h("p", h(Total)) }).mount("#vue");
