import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { mount } from "svelte";
import { createApp } from "vue";
import App from "./App.jsx";
import Card from "./Card.vue";
import Note from "./Note.svelte";
import "./app.css";

document.title = "Main 0";
createRoot(document.getElementById("react")).render(createElement(App));
createApp(Card).mount("#vue");
mount(Note, { target: document.getElementById("svelte") });
