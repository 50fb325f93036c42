export const shareFaults = {
  file_cut_off: "{{name}} was cut off on its way. Check the connection, and attach it again.",
};

export const share = {
  share: {
    title: "Share conversation",
    link: "Link",
    copy: "Copy link",
    public: "Public",
    publicHint: "Anyone with the link can read it without signing in, later messages too.",
    privateHint: "Off: only you and administrators can open it, signed in.",
    reasoning: "Add reasoning",
    tools: "Add tool details",
    toolsHint: "Tool details may hold commands, paths and the contents of files.",
    reach: {
      off: "Parley is not serving browsers, so there is no link yet. Switch that on, or save the page as a file and send that.",
      loopback: "This link opens only on the computer that runs Parley. For anyone elsewhere, send the HTML file.",
      network: "This link opens for those who can reach {{host}}, while Parley runs.",
    },
    serve: "Serve to browsers",
    setUp: "Serve other devices…",
    file: "Save as HTML",
    preview: "Preview",
    masked: "Text that looks like a key is masked. Pictures are not checked, so look them over.",
    files: "Files, as readers get them:",
    settings: "Serving settings…",
    earlier: "Previous part",
    later: "Next part",
  },
  browserNotifications: {
    default: "This browser shows them once you allow it.",
    allow: "Allow in this browser",
    granted: "This browser shows them while Parley is open in a tab.",
    denied: "This browser blocks them. Allow notifications in its settings for this site.",
    absent: "This browser cannot show them here. It needs HTTPS, and on an iPhone Parley added to the Home Screen.",
  },
};
