package command

import (
	"path"
	"regexp"
	"runtime"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// maxLine bounds the work of parsing, and what a user is expected to read.
const maxLine = 4096

var (
	plain = regexp.MustCompile(`^[\pL\pN_@%+=:,./-]+$`)
	// unclear finds what one shell reads as text and another as a second command.
	unclear = regexp.MustCompile("\\\\[;&|<>()$`'\"]")
)

// word is an argument. Two with the same spelling mean the same to a shell.
type word struct {
	spelling, value string
	// expands is set when a shell may make other words of it.
	expands bool
}

// split returns the assignments and words of a line that is one simple command, and no words for any other.
func split(line string) (assignments []string, words []word) {
	line = strings.Trim(line, " \t\n")
	if len(line) > maxLine || strings.ContainsFunc(line, hidden) || unclear.MatchString(line) ||
		runtime.GOOS == "windows" && strings.ContainsAny(line, ";&|<>(){}$`%^") {
		return nil, nil
	}
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) != 1 || !literal(file) {
		return nil, nil
	}
	call, isCall := file.Stmts[0].Cmd.(*syntax.CallExpr)
	if !isCall {
		return nil, nil
	}
	for _, assignment := range call.Assigns {
		assignments = append(assignments, source(line, assignment))
	}
	for _, argument := range call.Args {
		words = append(words, read(line, argument))
	}
	return assignments, words
}

func hidden(r rune) bool {
	return r != '\t' && r != ' ' && (!unicode.IsPrint(r) || r == unicode.ReplacementChar)
}

// literal reports whether a tree holds nothing but words of plain or quoted text.
func literal(file *syntax.File) bool {
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.File, *syntax.CallExpr, *syntax.Assign, *syntax.Word, *syntax.Lit:
		case *syntax.Stmt:
			if node.Negated || node.Background || node.Coprocess || node.Semicolon.IsValid() {
				return false
			}
		case *syntax.SglQuoted:
			if node.Dollar {
				return false
			}
		case *syntax.DblQuoted:
			if node.Dollar {
				return false
			}
		default:
			return false
		}
	}
	return true
}

func read(line string, argument *syntax.Word) word {
	var w word
	for _, part := range argument.Parts {
		switch text := source(line, part); part.(type) {
		case *syntax.Lit:
			w.value += strings.ReplaceAll(text, `\`, "")
			w.expands = w.expands || strings.ContainsAny(text, `*?[{~\$`)
		case *syntax.DblQuoted:
			w.value += text[1 : len(text)-1]
			w.expands = w.expands || strings.Contains(text, `\`)
		default:
			w.value += text[1 : len(text)-1]
		}
	}
	if w.spelling = quote(w.value); w.expands {
		w.spelling = source(line, argument)
	}
	return w
}

func source(line string, node syntax.Node) string {
	return line[node.Pos().Offset():node.End().Offset()]
}

func quote(text string) string {
	if plain.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'"
}

// Quote returns the line that makes a POSIX shell run a program with these very arguments.
func Quote(argv []string) string {
	quoted := make([]string, len(argv))
	for i, argument := range argv {
		quoted[i] = quoteAt(i, argument)
	}
	return strings.Join(quoted, " ")
}

// quoteAt keeps a program's name from reading as an assignment or a keyword.
func quoteAt(position int, text string) string {
	if position == 0 && plain.MatchString(text) && (strings.Contains(text, "=") || syntax.IsKeyword(text)) {
		return "'" + text + "'"
	}
	return quote(text)
}

// Line is Quote, except that for a shell that is only given a line, as in `bash -lc LINE`, it returns that line.
func Line(argv []string) string {
	// A shell from any other folder could be any program.
	if len(argv) == 3 && (argv[1] == "-c" || argv[1] == "-lc") &&
		has("sh bash zsh dash", path.Base(argv[0])) && has(". /bin /usr/bin /usr/local/bin /opt/homebrew/bin", path.Dir(argv[0])) &&
		!strings.HasPrefix(argv[0], ".") {
		return argv[2]
	}
	return Quote(argv)
}
