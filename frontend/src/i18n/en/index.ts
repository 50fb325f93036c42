import { agents } from "./agents";
import { browsing } from "./browsing";
import { chat } from "./chat";
import { codes } from "./codes";
import { coding } from "./coding";
import { computer } from "./computer";
import { history } from "./history";
import { keeping } from "./keeping";
import { people } from "./people";
import { search } from "./search";
import { serving } from "./serving";
import { settings } from "./settings";
import { share } from "./share";
import { usage } from "./usage";
import { longWork } from "./work";
import { workflows } from "./workflows";

export const en = {
  ...codes,
  ...chat,
  ...settings,
  ...search,
  ...agents,
  ...coding,
  ...history,
  ...longWork,
  ...keeping,
  ...computer,
  ...browsing,
  ...workflows,
  ...people,
  ...serving,
  ...usage,
  ...share,
};
