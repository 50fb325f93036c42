import { agents } from "./agents";
import { chat } from "./chat";
import { codes } from "./codes";
import { coding } from "./coding";
import { settings } from "./settings";

export const zhTW = { ...codes, ...chat, ...settings, ...agents, ...coding };
