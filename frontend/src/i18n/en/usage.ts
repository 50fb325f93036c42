export const usageFaults = {};

export const usageNotices = {};

export const usage = {
  usage: { title: "Usage" },
};
