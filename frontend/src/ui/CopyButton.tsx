import { Check, Copy } from "lucide-react";
import { useTranslation } from "react-i18next";
import { IconButton } from "./Button";
import { useCopy } from "./useCopy";

export function CopyButton({ text }: { text: string }) {
  const { t } = useTranslation();
  const [copied, copy] = useCopy(text);

  return (
    <IconButton icon={copied ? Check : Copy} label={t(copied ? "copied" : "copy")} data-tip-stays onClick={copy} />
  );
}
