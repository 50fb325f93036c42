import { agents } from "./agents";
import { chat } from "./chat";
import { codes } from "./codes";
import { coding } from "./coding";
import { history } from "./history";
import { keeping } from "./keeping";
import { people } from "./people";
import { search } from "./search";
import { serving } from "./serving";
import { settings } from "./settings";
import { share } from "./share";
import { usage } from "./usage";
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
  ...people,
  ...serving,
  ...usage,
  ...share,
};
