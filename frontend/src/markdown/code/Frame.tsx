import { Check, Copy } from "lucide-react";
import { memo, type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useHost } from "../host";
import type { Code } from "../parse/blocks";

const COPIED_MS = 1500;

/** The box around code or a diagram: its language, any further action, and Copy. */
export function Frame({ code, action, children }: { code: Code; action?: ReactNode; children: ReactNode }): ReactNode {
  // Read at the click, so that the button is not drawn again for every delta.
  const latest = useRef(code);
  useLayoutEffect(() => {
    latest.current = code;
  });
  return (
    <div className="md-frame">
      <div className="md-bar">
        <span className="md-language">{code.language}</span>
        {action}
        <CopyButton code={latest} />
      </div>
      {children}
    </div>
  );
}

const CopyButton = memo(function CopyButton({ code }: { code: RefObject<Code> }): ReactNode {
  const host = useHost();
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  const copy = () =>
    host.copy(code.current.lines.flat().join("\n")).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  return (
    <button type="button" onClick={copy}>
      {copied ? <Check /> : <Copy />}
      <span aria-live="polite">{copied ? host.labels.copied : host.labels.copy}</span>
    </button>
  );
});
