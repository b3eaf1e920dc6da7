import { charge } from "./charge.js";

window.pay = () => charge(-1);
document.querySelector("button").addEventListener("click", window.pay);
