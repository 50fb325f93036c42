import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { focusComposer, openDialog } from "../app/navigation";
import { IconButton } from "./Button";
import { isComposing } from "./keyboard";

export function closeDialog(): void {
  openDialog(undefined);
}

export function Dialog(props: { title: string; className: string; children: ReactNode }) {
  const { t } = useTranslation();
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={closeDialog}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 flex items-center justify-center bg-black/40 p-3">
          <Radix.Content
            aria-describedby={undefined}
            className={`floating relative flex max-h-full w-full flex-col overflow-hidden rounded-xl ${props.className}`}
            onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (opener instanceof HTMLElement && opener.isConnected && opener !== document.body) opener.focus();
              else focusComposer();
            }}
          >
            <Radix.Title className="shrink-0 truncate py-3.5 pr-12 pl-5 font-semibold text-sm">
              {props.title}
            </Radix.Title>
            {props.children}
            <IconButton icon={X} label={t("close")} className="absolute top-2.5 right-2.5" onClick={closeDialog} />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
