export const shareFaults = {};

export const share = {
  share: { title: "Share conversation" },
};
