import { agents } from "./agents";
import { chat } from "./chat";
import { codes } from "./codes";
import { coding } from "./coding";
import { history } from "./history";
import { keeping } from "./keeping";
import { search } from "./search";
import { settings } from "./settings";
import { longWork } from "./work";

export const zhTW = {
  ...codes,
  ...chat,
  ...settings,
  ...search,
  ...agents,
  ...coding,
  ...history,
  ...longWork,
  ...keeping,
};
