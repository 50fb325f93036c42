import { act, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { onTestFinished, vi } from "vitest";
import { type MarkdownHost, MarkdownHostContext } from "../host";
import { Markdown } from "../Markdown";

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

const labels: MarkdownHost["labels"] = {
  copy: "Copy",
  copied: "Copied",
  loadImage: (host) => `Load from ${host}`,
  imageFailed: (host) => `Failed at ${host}`,
  diagram: "Diagram",
  showSource: "Source",
  showDiagram: "Picture",
  table: "Table",
  code: "Code",
  done: "Done",
  notDone: "Not done",
};

/** Renders a message until the test ends. */
export function mount(text: string, streaming = false) {
  const element = document.body.appendChild(document.createElement("div"));
  const root = createRoot(element);
  const spies = {
    openLink: vi.fn<MarkdownHost["openLink"]>(),
    loadImage: vi.fn<MarkdownHost["loadImage"]>(async () => "data:image/png;base64,AA=="),
    copy: vi.fn<MarkdownHost["copy"]>(async () => {}),
  };
  let host: MarkdownHost = { ...spies, dark: false, labels };

  function show(text: string, streaming = false, dark = false): void {
    if (dark !== host.dark) host = { ...host, dark };
    act(() =>
      root.render(
        <StrictMode>
          <MarkdownHostContext value={host}>
            <Markdown text={text} streaming={streaming} />
          </MarkdownHostContext>
        </StrictMode>,
      ),
    );
  }
  onTestFinished(() => {
    act(() => root.unmount());
    element.remove();
  });
  show(text, streaming);

  const all = (selector: string) => [...element.querySelectorAll<HTMLElement>(selector)];
  return {
    ...spies,
    show,
    all,
    html: () => element.firstElementChild?.innerHTML ?? "",
    text: () => element.textContent,
    texts: (selector: string) => all(selector).map((found) => found.textContent),
    click: (selector: string) => act(async () => all(selector)[0]?.click()),
  };
}

/** Lets timers and workers run until `done`. */
export async function until(done: () => unknown): Promise<void> {
  while (!done()) await act(() => new Promise((resolve) => setTimeout(resolve, 2)));
}
