package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	source "github.com/yuin/goldmark/text"

	"parley/internal/cli"
)

// manualPage is what a page of the docs refers to, and offers to be referred to.
type manualPage struct {
	anchors, links []string
	// code has the code spans of each paragraph or table row, and each line of a code block alone.
	code [][]string
}

var (
	htmlTarget  = regexp.MustCompile(`(?:src|href)="([^"]+)"`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	invocation  = regexp.MustCompile(`(?:^|\$ |\$\(|\| |&& |-u parley |/bin/)parley( .*?)?(?: [|>#&] | && |\)$|$)`)
	flagName    = regexp.MustCompile(`(?:^|[ \[(])(--[a-z][a-z-]*|-[a-z]\b)`)
	quoted      = regexp.MustCompile(`"[^"]*"| -- .*`)
	commandName = regexp.MustCompile(`^[a-z][a-z-]*$`)
)

func readManual(t *testing.T) map[string]manualPage {
	paths, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	pages := map[string]manualPage{}
	for _, path := range append(paths, "../../README.md", "../../CHANGELOG.md") {
		markdown, err := os.ReadFile(path)
		require.NoError(t, err)
		pages[filepath.Clean(path)] = parsePage(markdown)
	}
	return pages
}

func parsePage(markdown []byte) (page manualPage) {
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(source.NewReader(markdown))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			title := notInAnchor.ReplaceAllString(strings.ToLower(string(node.Lines().Value(markdown))), "")
			page.anchors = append(page.anchors, strings.ReplaceAll(title, " ", "-"))
			page.code = append(page.code, nil)
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Image:
			page.links = append(page.links, string(node.Destination))
		case *ast.HTMLBlock:
			for _, found := range htmlTarget.FindAllSubmatch(node.Lines().Value(markdown), -1) {
				page.links = append(page.links, string(found[1]))
			}
		case *ast.FencedCodeBlock:
			for line := range strings.Lines(string(node.Lines().Value(markdown))) {
				page.code = append(page.code, []string{strings.TrimSpace(line)})
			}
		case *ast.Paragraph, *ast.TextBlock, *tables.TableRow, *tables.TableHeader:
			page.code = append(page.code, nil)
		case *ast.CodeSpan:
			span := ""
			for part := node.FirstChild(); part != nil; part = part.NextSibling() {
				span += string(part.(*ast.Text).Value(markdown))
			}
			page.code[len(page.code)-1] = append(page.code[len(page.code)-1], span)
		}
		return ast.WalkContinue, nil
	})
	return page
}

func TestLinksInTheDocsResolve(t *testing.T) {
	pages := readManual(t)
	for path, page := range pages {
		for _, link := range page.links {
			if strings.Contains(link, ":") {
				continue
			}
			target := path
			file, anchor, _ := strings.Cut(link, "#")
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			_, err := os.Stat(target)
			assert.True(t, err == nil && (anchor == "" || slices.Contains(pages[target].anchors, anchor)), "%s links to %s", path, link)
		}
	}
}

func TestCommandsAndFlagsInTheDocsExist(t *testing.T) {
	root := cli.Tree(beyondTheClient()...)
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()
	othersFlags := []string{"--api-key"}
	commands := 0
	for path, page := range readManual(t) {
		for _, spans := range page.code {
			// In a row that starts with a command, a flag by itself is that command's. Elsewhere it may be any one's.
			subject := root
			for i, span := range spans {
				line := quoted.ReplaceAllString(span, "")
				first, _, _ := strings.Cut(line, " ")
				var candidates []*cobra.Command
				if found := invocation.FindStringSubmatch(line); found != nil {
					line = found[1]
					command, rest := descend(root, strings.Fields(line))
					assert.False(t, mistyped(command, rest), "%s has no such command: %s", path, span)
					candidates = append(candidates, command)
					commands++
					if i == 0 && strings.HasSuffix(path, "commands.md") {
						subject, _ = descend(root, strings.Fields(line)[:min(1, len(strings.Fields(line)))])
					}
				} else if strings.HasPrefix(first, "--") && !slices.Contains(othersFlags, first) {
					candidates = andBelow(subject)
				} else if command, _ := descend(root, strings.Fields(line)); command != root {
					candidates = andBelow(command)
				} else if command, _ := descend(subject, strings.Fields(line)); command != subject {
					candidates = andBelow(command)
				} else {
					continue
				}
				for _, flag := range flagName.FindAllStringSubmatch(line, -1) {
					known := slices.ContainsFunc(candidates, func(command *cobra.Command) bool { return takes(command, flag[1]) })
					assert.True(t, known, "%s has no such flag: %s in %s", path, flag[1], span)
				}
			}
		}
	}
	require.Greater(t, commands, 100, "the docs' commands are no longer recognised")
}

func TestCommandsThatMessagesSuggestExist(t *testing.T) {
	root := cli.Tree(beyondTheClient()...)
	suggestion := regexp.MustCompile("`parley ([a-z][^`\n]*)`")
	require.NoError(t, filepath.WalkDir("../../internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		code, err := os.ReadFile(path)
		for _, found := range suggestion.FindAllSubmatch(code, -1) {
			assert.False(t, mistyped(descend(root, strings.Fields(string(found[1])))), "%s suggests %s", path, found[0])
		}
		return err
	}))
}

// mistyped reports whether what follows a command can only be meant as one below it.
func mistyped(command *cobra.Command, rest []string) bool {
	return len(rest) > 0 && commandName.MatchString(rest[0]) && command.HasSubCommands()
}

// descend follows words down from a command, as far as they name commands.
func descend(from *cobra.Command, words []string) (*cobra.Command, []string) {
	for _, below := range from.Commands() {
		if len(words) > 0 && below.Name() == words[0] {
			return descend(below, words[1:])
		}
	}
	return from, words
}

func andBelow(command *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{command}
	for _, below := range command.Commands() {
		all = append(all, andBelow(below)...)
	}
	return all
}

func takes(command *cobra.Command, flag string) bool {
	if name, long := strings.CutPrefix(flag, "--"); long {
		return command.Flag(name) != nil
	}
	return command.Flags().ShorthandLookup(flag[1:]) != nil
}
