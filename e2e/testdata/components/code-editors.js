import { Terminal } from "@xterm/xterm";
import terminalStyles from "@xterm/xterm/css/xterm.css";
import ace from "ace-code";
import CodeMirror from "codemirror5";
import codeMirrorStyles from "codemirror5/lib/codemirror.css";
import * as monaco from "monaco-editor/editor/editor.api.js";
import monacoStyles from "../../node_modules/monaco-editor/min/vs/editor/editor.main.css";

const ids = ["monaco", "classic", "locked", "ace", "cm5", "terminal", "canvas"];
document.getElementById("app").innerHTML = `<style>${monacoStyles}${terminalStyles}${codeMirrorStyles}
  main { display: flex; flex-wrap: wrap; gap: 8px } main > div, .CodeMirror { width: 380px; height: 130px }</style>
  <main id=ready>${ids.map((id) => `<div id=${id}></div>`).join("")}</main>`;
const byId = (id) => document.getElementById(id);

const createMonaco = (id, options) =>
  monaco.editor.create(byId(id), { value: `old\n${id}`, ariaLabel: id, minimap: { enabled: false }, ...options });
const editors = {
  monaco: createMonaco("monaco"),
  classic: createMonaco("classic", { editContext: false, cursorBlinking: "solid" }),
  locked: createMonaco("locked", { readOnly: true }),
  ace: ace.edit(byId("ace"), { value: "old\nace" }),
  cm5: CodeMirror(byId("cm5"), { value: "old\ncm5", lineNumbers: true, cursorBlinkRate: 0 }),
};

// A shell that answers each line in capitals.
const terminal = new Terminal({ rows: 6, cols: 40 });
let [received, line] = ["", ""];
terminal.open(byId("terminal"));
terminal.write("$ ");
terminal.onData((data) => {
  received += data;
  for (const character of data) {
    terminal.write(character === "\r" ? `\r\nran ${line.toUpperCase()}\r\n$ ` : character);
    line = character === "\r" ? "" : line + character;
  }
});

// The least that an editor on an EditContext is: its text is in no element.
let drawn = "";
if (window.EditContext) {
  const canvas = byId("canvas").appendChild(document.createElement("canvas"));
  const context = new EditContext();
  canvas.ariaLabel = "Sketch";
  canvas.editContext = context;
  canvas.addEventListener("keydown", (event) => event.ctrlKey && event.key === "a" && context.updateSelection(0, drawn.length));
  context.addEventListener("textupdate", (update) => {
    drawn = drawn.slice(0, update.updateRangeStart) + update.text + drawn.slice(update.updateRangeEnd);
  });
}

window.model = {
  get terminal() { return received.replaceAll("\r", "⏎"); },
  get canvas() { return drawn; },
};
for (const [id, editor] of Object.entries(editors)) Object.defineProperty(model, id, { get: () => editor.getValue() });
