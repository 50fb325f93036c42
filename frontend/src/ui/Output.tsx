const look = "wrap-anywhere max-h-72 overflow-y-auto whitespace-pre-wrap rounded-lg bg-panel p-2.5 text-xs";

/** What a program wrote, as it is. */
export function Output({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls from the keyboard
    <pre tabIndex={0} className={look}>
      {text}
    </pre>
  );
}
