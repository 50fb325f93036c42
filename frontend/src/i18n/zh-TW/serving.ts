import type * as english from "../en/serving";

export const servingFaults: typeof english.servingFaults = {};

export const serving: typeof english.serving = {};
