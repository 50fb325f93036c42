import "./styles.css";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { nativeWindow } from "./api/api";
import { connect, followNetwork } from "./api/connection";
import { App } from "./app/App";
import { followAddress } from "./app/address";
import { applyAppearance } from "./app/appearance";
import { followAttention } from "./app/attention";
import { followNotifications } from "./app/notifications";
import { startShell } from "./app/shell";
import { listenForShortcuts } from "./app/shortcuts";
import { fitViewport } from "./app/viewport";
import { acceptFiles } from "./attachments/intake";
import { rescueUnsent } from "./composer/rescue";
import { followRestores } from "./settings/restoring";

applyAppearance();
if (!nativeWindow) {
  // First, so that it comes before the loading of any draft.
  rescueUnsent();
  followAddress();
  followNetwork();
  followNotifications();
  fitViewport();
}
const root = createRoot(document.getElementById("root") as HTMLElement);
// Drawn at once, so that the composer takes typing while the runtime is still starting.
flushSync(() => root.render(<App />));
startShell();
acceptFiles();
listenForShortcuts();
followAttention();
followRestores();
connect();
