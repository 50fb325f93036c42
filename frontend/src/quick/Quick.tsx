import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { shown, useAnswerer } from "../agents/roster";
import { usePreferences } from "../app/preferences";
import { Button, IconButton } from "../ui/Button";
import { faultText } from "../ui/FaultMessage";
import { Keys } from "../ui/Keys";
import { isComposing } from "../ui/keyboard";
import { leave, send, type, useAsking } from "./asking";
import { useStrings } from "./strings";

/** A composer that fills its own small window. */
export function Quick() {
  const { t } = useTranslation();
  const strings = useStrings();
  const { text, sending, fault } = useAsking();
  const { sendKey, depth } = usePreferences();
  const who = useAnswerer();

  useEffect(() => {
    const closeOnEscape = (event: globalThis.KeyboardEvent) => {
      if (event.key === "Escape" && !isComposing(event)) leave("desktop");
    };
    addEventListener("keydown", closeOnEscape);
    return () => removeEventListener("keydown", closeOnEscape);
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || isComposing(event.nativeEvent)) return;
    if (event.shiftKey === (sendKey === "shiftEnter") || event.ctrlKey || event.metaKey) {
      event.preventDefault();
      send();
    }
  }

  return (
    <main className="flex h-full flex-col">
      <textarea
        data-composer
        // biome-ignore lint/a11y/noAutofocus: typing is what the window opens for
        autoFocus
        dir="auto"
        value={text}
        readOnly={sending}
        aria-label={t("composer.label")}
        placeholder={strings.placeholder}
        className="min-h-10 w-full flex-1 resize-none px-4 pt-3.5 pb-1.5 text-message outline-none"
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {fault && (
        <div role="alert" className="flex min-h-0 items-center gap-3 bg-danger-soft px-4 py-2">
          <p className="wrap-anywhere max-h-full flex-1 overflow-y-auto">{faultText(fault)}</p>
          <Button onClick={() => leave("parley")}>{strings.openParley}</Button>
        </div>
      )}
      <footer className="flex items-center gap-3 border-t bg-panel py-2 pr-2 pl-4 text-muted text-xs">
        <span className="min-w-0 flex-1 truncate">
          {who?.offer &&
            who.model &&
            [shown(who.offer.agent, "name"), who.model.name, t(`composer.${depth}`)].join(" · ")}
        </span>
        <span className="flex items-center gap-1.5">
          <Keys keys="Esc" />
          {strings.close}
        </span>
        <span className="flex items-center gap-1.5">
          <Keys keys={sendKey === "enter" ? "Enter" : "Shift+Enter"} />
          {strings.send}
        </span>
        <IconButton
          icon={ArrowUp}
          look="primary"
          label={strings.send}
          aria-disabled={sending || !text.trim()}
          onClick={send}
        />
      </footer>
    </main>
  );
}
