export const computerFaults = {
  not_x11: "Computer control needs Linux with X11. On this desktop, add an MCP server that controls it.",
  no_display: "Parley was started without a desktop. Quit it, and start it again from your desktop.",
};

export const computerTools = {
  computer: {
    title: "Computer",
    about: "Sees and works the windows on this desktop. Asks for each application.",
  },
  computer_list_windows: { title: "List windows", about: "Reads the titles of the open windows." },
  computer_screenshot: { title: "Look at a window", about: "Sends a picture of one window to the model." },
  computer_click: { title: "Click in a window", about: "Brings a window to the front and clicks." },
  computer_scroll: { title: "Scroll a window", about: "Brings a window to the front and scrolls." },
  computer_type: { title: "Type in a window", about: "Brings a window to the front and types." },
  computer_press_keys: { title: "Press keys in a window", about: "Brings a window to the front and presses keys." },
};

export const computer = {
  control: {
    application: "Application",
    window: "Window",
    action: "Action",
    text: "Text",
    keys: "Keys",
    reveal: "Show what is entered",
    picture: "{{application}}, when the agent asked",
    scope: "Seeing and controlling {{application}}",
    active: "An agent is controlling the computer.",
    show: "Show",
    stop: "Stop",
    actions: {
      list: "Send the names and titles of your open windows to the model",
      screenshot: "Send a picture of this window to the model",
      left: "Click at the mark",
      right: "Right-click at the mark",
      scroll: "Scroll {{direction}} at the mark",
      type: "Type text",
      keys: "Press keys",
    },
    directions: { up: "up", down: "down", left: "left", right: "right" },
    cautions: {
      manager: "This window keeps or asks for passwords, so it asks every time.",
      password: "The focus is in a password field, so it asks every time.",
      nearPassword: "The focus may be in a password field, so it asks every time.",
      unknownField: "Parley cannot tell whether this is a password field, so it asks every time.",
      unknownApplication: "Parley cannot tell which program this is, so it asks every time.",
    },
  },
};
