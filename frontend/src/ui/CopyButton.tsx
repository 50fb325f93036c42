import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { copyText } from "../app/shell";
import { IconButton } from "./Button";
import { report } from "./toasts";

export function CopyButton({ text }: { text: string }) {
  const { t } = useTranslation();
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(setCopied, 2000, false);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={t(copied ? "copied" : "copy")}
      data-tip-stays
      onClick={() => copyText(text).then(() => setCopied(true), report)}
    />
  );
}
