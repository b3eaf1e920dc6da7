import { registerRichText } from "@lexical/rich-text";
import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { basicSetup, EditorView } from "codemirror";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";

document.getElementById("app").innerHTML = `<main id=ready>
  <div id=tiptap></div><div id=lexical contenteditable style="white-space:pre-wrap"></div><div id=code></div>
</main>`;

const tiptap = new Editor({ element: document.getElementById("tiptap"), extensions: [StarterKit], content: "<p>old</p><p>text</p>" });
const code = new EditorView({ parent: document.getElementById("code"), extensions: [basicSetup], doc: "old\ntext" });
const lexical = createEditor({ onError: console.error });
lexical.setRootElement(document.getElementById("lexical"));
registerRichText(lexical);
lexical.update(() => $getRoot().append($createParagraphNode().append($createTextNode("old"))));

window.model = {
  get tiptap() { return tiptap.getHTML(); },
  get code() { return code.state.doc.toString(); },
  get lexical() { return lexical.read(() => $getRoot().getTextContent()); },
};
