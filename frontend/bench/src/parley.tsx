import "./parley.css";
import { type MarkdownHost, MarkdownHostContext } from "../../src/markdown/host";
import { Markdown } from "../../src/markdown/Markdown";
import { offer } from "./stream";

const host: MarkdownHost = {
  openLink() {},
  loadImage: async () => "",
  async copy() {},
  dark: false,
  labels: {
    copy: "Copy",
    copied: "Copied",
    loadImage: (name) => name,
    imageFailed: (name) => name,
    diagram: "Diagram",
    showSource: "Source",
    showDiagram: "Diagram",
    table: "Table",
    code: "Code",
    done: "Done",
    notDone: "Not done",
  },
};

offer((text, streaming) => (
  <MarkdownHostContext value={host}>
    <Markdown text={text} streaming={streaming} />
  </MarkdownHostContext>
));
