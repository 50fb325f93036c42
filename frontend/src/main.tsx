import "./styles.css";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { connect } from "./api/connection";
import { App } from "./app/App";
import { applyAppearance } from "./app/appearance";
import { followAttention } from "./app/attention";
import { startShell } from "./app/shell";
import { listenForShortcuts } from "./app/shortcuts";
import { acceptFiles } from "./attachments/intake";
import { followRestores } from "./settings/restoring";

applyAppearance();
const root = createRoot(document.getElementById("root") as HTMLElement);
// Drawn at once, so that the composer takes typing while the runtime is still starting.
flushSync(() => root.render(<App />));
startShell();
acceptFiles();
listenForShortcuts();
followAttention();
followRestores();
connect();
