import { useEffect, useState } from "react";
import { copyText } from "../app/shell";
import { report } from "./toasts";

/** Whether the text was copied a moment ago, and the way to copy it. */
export function useCopy(text: string) {
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(setCopied, 2000, false);
    return () => clearTimeout(timer);
  }, [copied]);

  return [copied, () => copyText(text).then(() => setCopied(true), report)] as const;
}
