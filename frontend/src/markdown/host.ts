import { createContext, use } from "react";

/** What rendered Markdown needs from the app around it. Keep the value stable: a new one redraws every control. */
export interface MarkdownHost {
  /** Opens an http, https or mailto address in the system browser. */
  openLink(url: string): void;
  /** Fetches a remote image as a data: URL. Called only on the user's click. */
  loadImage(url: string): Promise<string>;
  copy(text: string): Promise<void>;
  dark: boolean;
  labels: {
    copy: string;
    copied: string;
    loadImage(host: string): string;
    imageFailed(host: string): string;
    diagram: string;
    showSource: string;
    showDiagram: string;
    table: string;
    code: string;
    done: string;
    notDone: string;
  };
}

export const MarkdownHostContext = createContext<MarkdownHost>(undefined as never);

export function useHost(): MarkdownHost {
  const host = use(MarkdownHostContext);
  if (!host) throw new Error("Markdown must be rendered inside a MarkdownHostContext");
  return host;
}
