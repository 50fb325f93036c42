import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { answer, LAST_WORDS } from "./answer";

const CHUNKS = 2000;
const MOST_FRAMES_TO_FINISH = 600;

declare global {
  interface Window {
    /** Streams the answer, and resolves to the longest time between two frames, in milliseconds. */
    streamAnswer(): Promise<number>;
  }
}

/**
 * Offers a renderer to the benchmark. Each chunk waits for the frame before it, so the work is fixed: on a clock, a
 * slow renderer would skip chunks and look cheap.
 */
export function offer(render: (text: string, streaming: boolean) => ReactNode): void {
  const column = document.querySelector("main") as HTMLElement;
  const root = createRoot(column);
  const text = answer();

  window.streamAnswer = async () => {
    let longest = 0;
    let last = await nextFrame();
    const frame = async () => {
      column.scrollTop = column.scrollHeight;
      const now = await nextFrame();
      longest = Math.max(longest, now - last);
      last = now;
    };
    for (let chunk = 1; chunk <= CHUNKS; chunk++) {
      flushSync(() => root.render(render(text.slice(0, Math.ceil((text.length * chunk) / CHUNKS)), chunk < CHUNKS)));
      await frame();
    }
    for (let waited = 0; !isWhole(column); waited++) {
      if (waited > MOST_FRAMES_TO_FINISH) throw new Error("The answer was not drawn whole, with its code coloured");
      await frame();
    }
    return longest;
  };
}

function nextFrame(): Promise<number> {
  return new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
}

function isWhole(column: HTMLElement): boolean {
  const lastTokens = [...column.querySelectorAll("pre span")].slice(-40);
  const colours = new Set(lastTokens.map((token) => getComputedStyle(token).color));
  return column.textContent.includes(LAST_WORDS) && column.querySelector("table") !== null && colours.size > 1;
}
