version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, revive]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    staticcheck:
      # The defaults, less ST1005: errors that reach people are whole sentences.
      checks: [all, -ST1000, -ST1003, -ST1005, -ST1016, -ST1020, -ST1021, -ST1022]
    depguard:
      rules:
        wails:
          list-mode: lax
          files: ["$all", "!**/app/parley-desktop/**", "!**/build/bench/emptywindow/**"]
          deny:
            - { pkg: github.com/wailsapp, desc: only the window links Wails }
        clients:
          list-mode: lax
          files: ["**/app/parley-desktop/**", "**/internal/client/**", "**/internal/cli/**", "!$test"]
          deny:
            - { pkg: parley/internal/store, desc: &socket a client reaches the runtime only through its socket }
            - { pkg: parley/internal/api, desc: *socket }
            - { pkg: parley/internal/conversation, desc: *socket }
            - { pkg: parley/internal/engine, desc: *socket }
            - { pkg: parley/internal/provider/wire, desc: *socket }
            - { pkg: parley/internal/provider/registry, desc: *socket }
            - { pkg: database/sql, desc: *socket }
            - { pkg: modernc.org/sqlite, desc: *socket }
            - { pkg: github.com/anthropics, desc: *socket }
            - { pkg: github.com/openai, desc: *socket }
            - { pkg: google.golang.org/genai, desc: *socket }
        timeline:
          list-mode: lax
          files: ["**/internal/timeline/**", "!$test"]
          allow: [parley/internal/fault]
          deny:
            - { pkg: parley/, desc: &pure "timeline holds types and rules, with no I/O" }
            - { pkg: os, desc: *pure }
            - { pkg: io, desc: *pure }
            - { pkg: net, desc: *pure }
            - { pkg: log, desc: *pure }
            - { pkg: syscall, desc: *pure }
            - { pkg: database, desc: *pure }
        engines:
          list-mode: lax
          files: ["**/internal/engine/**", "!$test"]
          deny:
            - { pkg: parley/internal/store, desc: &sink engines write through a sink and never touch SQL }
            - { pkg: database/sql, desc: *sink }
            - { pkg: modernc.org/sqlite, desc: *sink }
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [parley/]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
