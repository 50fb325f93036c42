import { isMac } from "./keyboard";

const names: Record<string, string> = isMac ? { Mod: "⌘", Shift: "⇧" } : { Mod: "Ctrl" };

export function Keys({ keys }: { keys: string }) {
  return (
    <span className="inline-flex gap-1">
      {keys.split("+").map((key) => (
        <kbd key={key} className="min-w-5 rounded border bg-panel px-1 text-center font-sans text-muted text-xs/4.5">
          {names[key] ?? key}
        </kbd>
      ))}
    </span>
  );
}
