import "../styles.css";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { applyAppearance } from "../app/appearance";
import { startShell } from "../app/shell";
import { startAsking } from "./asking";
import { Quick } from "./Quick";

applyAppearance();
const root = createRoot(document.getElementById("root") as HTMLElement);
flushSync(() => root.render(<Quick />));
startShell();
startAsking();
