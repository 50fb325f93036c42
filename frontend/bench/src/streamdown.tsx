import "./streamdown.css";
import { cjk } from "@streamdown/cjk";
import { code } from "@streamdown/code";
import { Streamdown } from "streamdown";
import { offer } from "./stream";

// One object for every render, or its memoised blocks would be drawn again.
const plugins = { code, cjk };

offer((text, streaming) => (
  <Streamdown plugins={plugins} isAnimating={streaming}>
    {text}
  </Streamdown>
));
