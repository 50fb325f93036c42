package acp

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/tidwall/sjson"

	"parley/internal/timeline"
	"parley/internal/tool/command"
	"parley/internal/workspace/confine"
	"parley/internal/workspace/diff"
)

const maxSummary = 2000

// describe takes from an update what the call does.
func (c *call) describe(u loose, root string) {
	e := &c.effect
	e.Kind = cmp.Or(timeline.CallKind(u.Get("kind").Str), e.Kind)
	if input := u.Get("rawInput"); input.IsObject() || input.IsArray() || input.Str != "" {
		c.input = input
		e.Folder = cmp.Or(input.Get("workdir").Str, input.Get("directory").Str, input.Get("dir_path").Str, input.Get("cwd").Str, e.Folder)
		e.Env = envOf(input.Get("env"))
	}
	if e.Command = ""; e.Kind == timeline.Executes {
		e.Command, e.Folder = commandOf(c.input), cmp.Or(e.Folder, u.Get("_meta.terminal_info.cwd").Str, root)
	}
	named := texts(u.Get("locations.#.path"))
	changes := u.Get(`content.#(type=="diff")#`)
	if len(changes.Array()) > 0 && changes.Raw != c.changes {
		c.changes, e.Diffs = changes.Raw, nil
		for _, change := range changes.Array() {
			named = append(named, change.Get("path").Str)
			e.Diffs = append(e.Diffs, diffOf(change, root))
		}
	}
	for _, name := range named {
		c.paths[name] = true
	}
}

// guarded reports whether no standing permission may cover the call. It looks at the disk as it is now.
func (c *call) guarded(root string) bool {
	kind := c.effect.Kind
	writes := kind == timeline.Edits || kind == "delete" || kind == "move" || len(c.effect.Diffs) > 0
	if kind == "switch_mode" || writes && len(c.paths) == 0 || kind == timeline.Executes && (c.effect.Command == "" || len(c.effect.Env) > 0) {
		return true
	}
	return slices.ContainsFunc(slices.AppendSeq([]string{cmp.Or(c.effect.Folder, root)}, maps.Keys(c.paths)), func(name string) bool {
		relative, err := confine.Resolve(root, name)
		return err != nil || kind != timeline.Reads && kind != timeline.Searches && confine.Guarded(relative)
	})
}

// commandOf returns the exact line that a call runs, or nothing.
func commandOf(input loose) string {
	line := input.Get("command")
	if !line.Exists() {
		line = input.Get("cmd")
	}
	args := texts(input.Get("args"))
	if !line.IsArray() && (len(args) == 0 || line.Str == "") {
		return line.Str
	}
	args = append(texts(line), args...)
	if len(args) == 3 && (args[1] == "-c" || args[1] == "-lc") {
		folder, shell := path.Split(args[0])
		if slices.Contains([]string{"", "/bin/", "/usr/bin/"}, folder) && slices.Contains([]string{"sh", "bash", "zsh"}, shell) {
			return args[2]
		}
	}
	return command.Line(args)
}

// envOf reads an object, or a list of names and values, and masks its secrets.
func envOf(given loose) map[string]string {
	env := map[string]string{}
	if given.IsObject() || given.IsArray() {
		given.ForEach(func(name, value loose) bool {
			if given.IsArray() {
				name, value = value.Get("name"), value.Get("value")
			}
			env[name.String()] = value.String()
			return true
		})
	}
	if len(env) == 0 {
		return nil
	}
	return command.Mask(env)
}

func (c *call) arguments() string {
	if c.effect.Env == nil {
		return cmp.Or(c.input.Raw, "{}")
	}
	masked, _ := sjson.Set(c.input.Raw, "env", c.effect.Env)
	return masked
}

func diffOf(change loose, root string) timeline.Diff {
	name, kind := change.Get("path").Str, change.Get("_meta.kind").Str
	if !filepath.IsAbs(name) {
		name = filepath.Join(root, name)
	}
	before, after := new(change.Get("oldText").Str), new(change.Get("newText").Str)
	if kind == "delete" {
		after = nil
	} else if *before == "" {
		// Some agents give a new file an empty text, and some give none for a file that they overwrite.
		present, err := confine.Read(root, name)
		if _, missing := os.Lstat(name); missing != nil || kind == "add" || string(present) == *after {
			before = nil
		} else if err == nil {
			before = new(string(present))
		}
	}
	if relative, err := confine.Resolve(root, name); err == nil {
		name = relative
	}
	return diff.Of(name, before, after)
}
