/** The languages that are highlighted, each with the other names a fence may give it. */
const ALIASES = {
  asm: "assembly nasm",
  bat: "batch cmd",
  c: "h",
  clojure: "clj",
  cmake: "",
  cpp: "c++ cc cxx hpp arduino cuda",
  csharp: "c# cs",
  css: "",
  csv: "",
  dart: "",
  diff: "patch",
  docker: "dockerfile",
  dotenv: "env",
  elixir: "ex exs",
  erlang: "erl",
  fsharp: "f# fs",
  go: "golang",
  graphql: "gql",
  groovy: "gradle",
  haskell: "hs",
  hcl: "terraform tf",
  html: "htm",
  http: "",
  ini: "cfg conf properties",
  java: "",
  javascript: "js cjs mjs node",
  json: "jsonl ndjson",
  jsonc: "json5",
  jsx: "",
  julia: "jl",
  kotlin: "kt kts",
  latex: "tex",
  lua: "",
  make: "makefile",
  markdown: "md mdx",
  matlab: "octave",
  nginx: "",
  nix: "",
  "objective-c": "objc objectivec",
  ocaml: "ml",
  perl: "pl",
  php: "",
  powershell: "ps ps1 pwsh",
  proto: "protobuf",
  python: "py python3",
  r: "",
  ruby: "rb",
  rust: "rs",
  scala: "",
  scss: "less",
  shellscript: "bash sh shell zsh",
  shellsession: "console",
  solidity: "sol",
  sql: "mysql plsql postgres postgresql sqlite tsql",
  svelte: "",
  swift: "",
  toml: "",
  tsx: "",
  typescript: "ts cts mts",
  vb: "vba vbnet",
  verilog: "",
  vue: "",
  xml: "svg plist xaml",
  yaml: "yml",
  zig: "",
};

export type Language = keyof typeof ALIASES;

const BY_NAME = new Map(
  Object.entries(ALIASES).flatMap(([language, aliases]) =>
    `${language} ${aliases}`
      .trim()
      .split(" ")
      .map((name) => [name, language as Language] as const),
  ),
);

export function findLanguage(name: string): Language | undefined {
  return BY_NAME.get(name.toLowerCase());
}
